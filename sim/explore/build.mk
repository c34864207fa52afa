job_files += \
	sim/explore/csv.c sim/explore/csv.h \
	sim/explore/design.c sim/explore/design.h \
	sim/explore/library.c \
	sim/explore/page.c \
	sim/explore/report.h \
	sim/explore/search.c sim/explore/search.h \
	sim/explore/space.c sim/explore/space.h \
	sim/explore/summary.c \
	sim/explore/sweep.c sim/explore/sweep.h \
	sim/explore/table.c sim/explore/table.h \
	sim/explore/trials.c sim/explore/trials.h \
	sim/explore/verify.c sim/explore/verify.h \
	sim/explore/workload.c sim/explore/workload.h
