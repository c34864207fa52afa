bin_PROGRAMS += aicsim
command_files = sim/commands/main.c sim/commands/commands.h \
	sim/commands/check.c sim/commands/junit.c sim/commands/suite.c sim/commands/suite.h \
	sim/commands/compare.c \
	sim/commands/exec.c sim/commands/exec.h \
	sim/commands/listings.c \
	sim/commands/print.c sim/commands/run.c sim/commands/sweep.c sim/commands/targets.c \
	sim/commands/tune.c
aicsim_SOURCES = $(command_files)
aicsim_LDADD = liboptions.la libjob.la libcore.la

# The host runtime shares these, for programs that run under exec.
noinst_LTLIBRARIES += liboptions.la
liboptions_la_SOURCES = sim/commands/options.c sim/commands/options.h \
	sim/commands/progress.c sim/commands/progress.h \
	sim/commands/reports.c sim/commands/reports.h
