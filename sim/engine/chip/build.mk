core_files += sim/engine/chip/chip.c sim/engine/chip/chip_file.c sim/engine/chip/chip_file.h \
	sim/engine/chip/parameters.c sim/engine/chip/parameters.h
core_files += sim/engine/chip/scaling.c sim/engine/chip/scaling.h
