job_files += \
	sim/job/operator/prepare.c \
	sim/job/operator/folder.c sim/job/operator/folder.h \
	sim/job/operator/host_tiling.c sim/job/operator/host_tiling.h \
	sim/job/operator/operator.c sim/job/operator/operator.h \
	sim/job/operator/project/build_files.c sim/job/operator/project/build_files.h \
	sim/job/operator/project/host_program.c sim/job/operator/project/host_program.h \
	sim/job/operator/project/includes.c sim/job/operator/project/includes.h \
	sim/job/operator/project/kernel_source.c sim/job/operator/project/kernel_source.h \
	sim/job/operator/project/project.c sim/job/operator/project/project.h \
	sim/job/operator/project/repository.c sim/job/operator/project/repository.h \
	sim/job/operator/project/symbols.c sim/job/operator/project/symbols.h \
	sim/job/operator/project/tiling.c sim/job/operator/project/tiling.h \
	sim/job/operator/tiling_header.c sim/job/operator/tiling_header.h

bin_PROGRAMS += aicsim-aclnn
aicsim_aclnn_SOURCES = sim/job/operator/aclnn_main.c sim/job/operator/aclnn.c sim/job/operator/aclnn.h
aicsim_aclnn_CPPFLAGS = $(AM_CPPFLAGS) $(places)
aicsim_aclnn_LDADD = libjob.la libcore.la
