core_files += sim/chip/chip.c sim/chip/chip_file.c sim/chip/chip_file.h \
	sim/chip/parameters.c sim/chip/parameters.h
