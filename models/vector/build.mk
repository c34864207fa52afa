core_files += \
	models/vector/banks.c \
	models/vector/banks.h \
	models/vector/lane_footprints.c \
	models/vector/merge.c \
	models/vector/merge.h \
	models/vector/move_footprints.c models/vector/indexed_footprints.c \
	models/vector/shape.c \
	models/vector/shape.h \
	models/vector/sort_footprints.c \
	models/vector/touch.c \
	models/vector/touch.h
effect_files += \
	models/vector/driver.c \
	models/vector/driver.h \
	models/vector/lane_effects.c \
	models/vector/move_effects.c \
	models/vector/reduce_effects.c \
	models/vector/sort_effects.c
