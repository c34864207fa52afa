core_files += isa/kernel_file.h sim/kernel/cores.c sim/kernel/entries.c \
	sim/kernel/image.c sim/kernel/image.h sim/kernel/kernel.c sim/kernel/kernel.h
core_files += sim/kernel/structs.c
