# The compiler driver links this too.
noinst_LTLIBRARIES += libutil.la
libutil_la_SOURCES = \
	sim/util/digest.c sim/util/digest.h \
	sim/util/error.c sim/util/error.h \
	sim/util/files.c sim/util/files.h \
	sim/util/json.c sim/util/json.h sim/util/json_syntax.c sim/util/json_syntax.h \
	sim/util/map.c sim/util/map.h \
	sim/util/names.c sim/util/names.h \
	sim/util/parallel.c sim/util/parallel.h \
	sim/util/paths.c sim/util/paths.h \
	sim/util/places.c sim/util/places.h \
	sim/util/pool.c sim/util/pool.h \
	sim/util/progress.c sim/util/progress.h \
	sim/util/process.c sim/util/process.h \
	sim/util/workers.c sim/util/workers.h \
	sim/util/threads.h
libutil_la_CPPFLAGS = $(AM_CPPFLAGS) $(XXHASH_CFLAGS) $(places)
libutil_la_LIBADD = $(XXHASH_LIBS)
libcore_la_LIBADD += libutil.la
