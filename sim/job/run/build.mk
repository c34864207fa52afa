job_files += \
	sim/job/run/arguments.c sim/job/run/arguments.h \
	sim/job/run/call.c sim/job/run/call.h \
	sim/job/run/checks.c sim/job/run/checks.h \
	sim/job/run/figures.c sim/job/run/figures.h \
	sim/job/run/frontend.h \
	sim/job/run/input.c sim/job/run/input.h \
	sim/job/run/inquiry.c sim/job/run/inquiry.h \
	sim/job/run/job.h \
	sim/job/run/kernels.c sim/job/run/kernels.h \
	sim/job/run/results.c sim/job/run/results.h \
	sim/job/run/run.c sim/job/run/run.h \
	sim/job/run/stages.c sim/job/run/stages.h \
	sim/job/run/steps.c sim/job/run/steps.h \
	sim/job/run/structs.c sim/job/run/structs.h \
	sim/job/run/tiling.c sim/job/run/tiling.h
