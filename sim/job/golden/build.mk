job_files += \
	sim/job/golden/budget.c sim/job/golden/budget.h \
	sim/job/golden/golden.c sim/job/golden/golden.h \
	sim/job/golden/judge.c sim/job/golden/judge.h \
	sim/job/golden/lines.c sim/job/golden/lines.h \
	sim/job/golden/records.c sim/job/golden/records.h
