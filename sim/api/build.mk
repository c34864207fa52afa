core_files += \
	sim/api/aicsim.h \
	sim/api/debugging.c
