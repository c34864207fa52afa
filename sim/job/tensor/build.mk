job_files += \
	sim/job/tensor/archive.c sim/job/tensor/archive.h \
	sim/job/tensor/compare.c sim/job/tensor/compare.h \
	sim/job/tensor/file.c sim/job/tensor/file.h \
	sim/job/tensor/generate.c sim/job/tensor/generate.h \
	sim/job/tensor/layout.c sim/job/tensor/layout.h \
	sim/job/tensor/npy.c sim/job/tensor/npy.h \
	sim/job/tensor/value.c sim/job/tensor/value.h
