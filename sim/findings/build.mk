core_files += \
	sim/findings/findings.c \
	sim/findings/findings.h \
	sim/findings/stored_finding.h
