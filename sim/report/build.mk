core_files += \
	sim/report/findings.c \
	sim/report/findings.h \
	sim/report/findings_output.c \
	sim/report/report.c \
	sim/report/report.h \
	sim/report/stored_finding.h \
	sim/report/summary.c
