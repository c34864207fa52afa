core_files += \
	sim/observe/gdb/description.c \
	sim/observe/gdb/file.c \
	sim/observe/gdb/file.h \
	sim/observe/gdb/line_program.c \
	sim/observe/gdb/line_program.h \
	sim/observe/gdb/link.c \
	sim/observe/gdb/link.h \
	sim/observe/gdb/preview.c \
	sim/observe/gdb/preview.h \
	sim/observe/gdb/reading.c \
	sim/observe/gdb/requests.c \
	sim/observe/gdb/session.c \
	sim/observe/gdb/session.h
