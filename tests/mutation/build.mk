check_PROGRAMS += aicsim-mutant
aicsim_mutant_SOURCES = $(command_files) tests/mutation/mutant.c
aicsim_mutant_LDADD = $(aicsim_LDADD)
aicsim_mutant_LDFLAGS = -Wl,--wrap=aic_issue
