# Jobs belong to the commands, not to libaicsim.
noinst_LTLIBRARIES += libjob.la
job_files =
libjob_la_SOURCES = $(job_files)
libjob_la_CPPFLAGS = $(AM_CPPFLAGS) $(XXHASH_CFLAGS) $(places)
libjob_la_CFLAGS = $(AM_CFLAGS) -ftree-vectorize
libjob_la_LIBADD = $(XXHASH_LIBS)

include sim/checker/build.mk
include sim/chip/build.mk
include sim/commands/build.mk
include sim/debug/build.mk
include sim/engine/build.mk
include sim/explore/build.mk
include sim/html/build.mk
include sim/job/build.mk
include sim/kernel/build.mk
include sim/profile/build.mk
include sim/reference/build.mk
include sim/report/build.mk
include sim/tensor/build.mk
include sim/util/build.mk
