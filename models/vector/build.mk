effect_files += models/vector/lanes.h models/vector/lanes_bits.c models/vector/lanes_cast.c \
	models/vector/lanes_float.c models/vector/lanes_float.h models/vector/lanes_integer.c \
	models/vector/lanes_tree.c
