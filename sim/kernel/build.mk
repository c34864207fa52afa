core_files += sim/kernel/code_map.c sim/kernel/code_map.h sim/kernel/cores.c \
	sim/kernel/disassemble.c sim/kernel/entries.c sim/kernel/image.c sim/kernel/image.h \
	sim/kernel/kernel.c sim/kernel/kernel.h sim/kernel/source.c sim/kernel/source.h \
	sim/kernel/structs.c
