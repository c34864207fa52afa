core_files += models/vector/banks.c models/vector/banks.h \
	models/vector/lane_footprints.c models/vector/move_footprints.c \
	models/vector/sort_footprints.c models/vector/merge.c models/vector/merge.h \
	models/vector/shape.c models/vector/shape.h models/vector/touch.c models/vector/touch.h
effect_files += models/vector/lanes.h models/vector/lanes_bits.c models/vector/lanes_cast.c \
	models/vector/lanes_float.c models/vector/lanes_float.h models/vector/lanes_integer.c \
	models/vector/lanes_hif8.h models/vector/lanes_words.h \
	models/vector/lanes_tree.c models/vector/driver.c models/vector/driver.h \
	models/vector/lane_effects.c models/vector/move_effects.c models/vector/reduce_effects.c \
	models/vector/sort_effects.c
