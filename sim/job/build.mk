# Jobs belong to the commands, not to libaicsim.
noinst_LTLIBRARIES += libjob.la
libjob_la_SOURCES = \
	sim/job/arguments.c sim/job/arguments.h \
	sim/job/build.c sim/job/build.h \
	sim/job/cache.c sim/job/cache.h \
	sim/job/call.c sim/job/call.h \
	sim/job/compare.c sim/job/compare.h \
	sim/job/digest.c sim/job/digest.h \
	sim/job/document.c sim/job/document.h \
	sim/job/expression.c sim/job/expression.h \
	sim/job/generate.c sim/job/generate.h \
	sim/job/goldens.c sim/job/goldens.h \
	sim/job/input.c sim/job/input.h \
	sim/job/job.c sim/job/job.h \
	sim/job/layout.c sim/job/layout.h \
	sim/job/npy.c sim/job/npy.h \
	sim/job/operator.c sim/job/operator.h \
	sim/job/operators.c sim/job/operators.h \
	sim/job/overlay.c sim/job/overlay.h \
	sim/job/parallel.c sim/job/parallel.h \
	sim/job/parameters.c sim/job/parameters.h \
	sim/job/paths.c sim/job/paths.h \
	sim/job/plan.c sim/job/plan.h \
	sim/job/pool.c sim/job/pool.h \
	sim/job/records.c sim/job/records.h \
	sim/job/results.c sim/job/results.h \
	sim/job/run.c sim/job/run.h \
	sim/job/schema.c sim/job/schema.h \
	sim/job/shapes.c sim/job/shapes.h \
	sim/job/structs.c sim/job/structs.h \
	sim/job/tensor_file.c sim/job/tensor_file.h \
	sim/job/tiling.c sim/job/tiling.h \
	sim/job/tiling_header.c sim/job/tiling_header.h \
	sim/job/value.c sim/job/value.h \
	sim/util/places.c sim/util/places.h
libjob_la_CPPFLAGS = $(AM_CPPFLAGS) $(XXHASH_CFLAGS) $(places)
libjob_la_CFLAGS = $(AM_CFLAGS) -ftree-vectorize
libjob_la_LIBADD = $(XXHASH_LIBS)

nobase_dist_pkgdata_DATA += isa/tiling_block.h
