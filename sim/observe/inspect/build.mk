core_files += \
	sim/observe/inspect/debug.h \
	sim/observe/inspect/dump.c \
	sim/observe/inspect/dump.h \
	sim/observe/inspect/final_dumps.c \
	sim/observe/inspect/registers.c \
	sim/observe/inspect/registers.h \
	sim/observe/inspect/text.c \
	sim/observe/inspect/text.h
