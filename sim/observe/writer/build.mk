core_files += \
	sim/observe/writer/writer.c sim/observe/writer/writer.h
