core_files += \
	sim/debug/debug.c \
	sim/debug/debug.h \
	sim/debug/dump.c \
	sim/debug/dump.h \
	sim/debug/final_dumps.c \
	sim/debug/gdb_description.c \
	sim/debug/gdb_file.c \
	sim/debug/gdb_file.h \
	sim/debug/gdb_link.c \
	sim/debug/gdb_link.h \
	sim/debug/gdb_reading.c \
	sim/debug/gdb_requests.c \
	sim/debug/gdb_session.c \
	sim/debug/gdb_session.h \
	sim/debug/line_program.c \
	sim/debug/line_program.h \
	sim/debug/log.c \
	sim/debug/log_order.c \
	sim/debug/log_order.h \
	sim/debug/log_text.c \
	sim/debug/log_text.h \
	sim/debug/preview.c \
	sim/debug/preview.h \
	sim/debug/registers.c \
	sim/debug/registers.h \
	sim/debug/text.c \
	sim/debug/text.h
