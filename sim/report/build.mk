core_files += \
	sim/report/caveats.c \
	sim/report/bottleneck.c \
	sim/report/estimates.c \
	sim/report/findings_output.c \
	sim/report/launches.c \
	sim/report/report.c \
	sim/report/report.h \
	sim/report/summary.c
