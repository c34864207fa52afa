job_files += \
	sim/job/library/conversion.c \
	sim/job/library/jobs.c \
	sim/job/library/parts.c \
	sim/job/library/request.c sim/job/library/request.h
