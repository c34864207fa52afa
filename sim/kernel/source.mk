core_files += sim/kernel/code_map.c sim/kernel/code_map.h sim/kernel/disassemble.c \
	sim/kernel/source.c sim/kernel/source.h
