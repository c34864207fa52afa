core_files += sim/engine/kernel/code_map.c sim/engine/kernel/code_map.h sim/engine/kernel/cores.c \
	sim/engine/kernel/disassemble.c sim/engine/kernel/entries.c sim/engine/kernel/image.c sim/engine/kernel/image.h \
	sim/engine/kernel/kernel.c sim/engine/kernel/kernel.h sim/engine/kernel/source.c sim/engine/kernel/source.h \
	sim/engine/kernel/structs.c
