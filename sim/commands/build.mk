bin_PROGRAMS += aicsim
command_files = sim/commands/main.c sim/commands/commands.h \
	sim/commands/check.c sim/commands/junit.c sim/commands/suite.c sim/commands/suite.h \
	sim/commands/listings.c \
	sim/commands/options.c sim/commands/options.h \
	sim/commands/print.c sim/commands/run.c
aicsim_SOURCES = $(command_files)
aicsim_LDADD = libjob.la libcore.la
