job_files += \
	sim/job/operator/operator.c sim/job/operator/operator.h \
	sim/job/operator/tiling_header.c sim/job/operator/tiling_header.h
