bin_PROGRAMS += aicsim
command_files = sim/commands/main.c sim/commands/commands.h \
	sim/commands/calibrate.c \
	sim/commands/check.c sim/commands/groups.c sim/commands/junit.c \
	sim/commands/suite.c sim/commands/suite.h \
	sim/commands/compare.c sim/commands/compare.h sim/commands/compare_checks.c \
	sim/commands/exec.c sim/commands/exec_report.c sim/commands/exec_report.h \
	sim/commands/listings.c \
	sim/commands/print.c sim/commands/run.c sim/commands/sweep.c sim/commands/targets.c \
	sim/commands/tune.c
aicsim_SOURCES = $(command_files)
aicsim_LDADD = libjob.la libcore.la
command_files += sim/commands/options.c sim/commands/options.h \
	sim/commands/reports.c sim/commands/reports.h
