noinst_LTLIBRARIES += libjob.la
job_files =
libjob_la_SOURCES = $(job_files)
libjob_la_CPPFLAGS = $(AM_CPPFLAGS) $(XXHASH_CFLAGS) $(places)
libjob_la_CFLAGS = $(AM_CFLAGS) -ftree-vectorize
libjob_la_LIBADD = $(XXHASH_LIBS) $(MINIZIP_LIBS)
libaicsim_la_LIBADD += libjob.la

include sim/api/build.mk
include sim/commands/build.mk
include sim/commands/reference/build.mk
include sim/engine/build.mk
include sim/engine/chip/build.mk
include sim/engine/kernel/build.mk
include sim/explore/build.mk
include sim/findings/build.mk
include sim/job/build.mk
include sim/job/build/build.mk
include sim/job/expr/build.mk
include sim/job/golden/build.mk
include sim/job/library/build.mk
include sim/job/operator/build.mk
include sim/job/run/build.mk
include sim/job/spec/build.mk
include sim/job/tensor/build.mk
include sim/observe/checker/build.mk
include sim/observe/gdb/build.mk
include sim/observe/inspect/build.mk
include sim/observe/log/build.mk
include sim/observe/profile/build.mk
include sim/observe/writer/build.mk
include sim/public/build.mk
include sim/report/build.mk
include sim/report/html/build.mk
include sim/util/build.mk
