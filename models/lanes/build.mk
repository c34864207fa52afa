effect_files += \
	models/lanes/bits.c \
	models/lanes/cast.c \
	models/lanes/float.c \
	models/lanes/float.h \
	models/lanes/hif8.h \
	models/lanes/integer.c \
	models/lanes/lanes.h \
	models/lanes/tree.c \
	models/lanes/words.h
