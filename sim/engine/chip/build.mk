core_files += sim/engine/chip/chip.c sim/engine/chip/chip_file.c sim/engine/chip/chip_file.h \
	sim/engine/chip/parameters.c sim/engine/chip/parameters.h
