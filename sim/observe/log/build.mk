core_files += \
	sim/observe/log/log.c \
	sim/observe/log/log_order.c \
	sim/observe/log/log_order.h \
	sim/observe/log/log_threads.c sim/observe/log/log_text.c \
	sim/observe/log/log_text.h
