job_files += sim/tensor/compare.c sim/tensor/compare.h sim/tensor/file.c sim/tensor/file.h \
	sim/tensor/layout.c sim/tensor/layout.h sim/tensor/npy.c sim/tensor/npy.h \
	sim/tensor/value.c sim/tensor/value.h
