# Check suites: every file of them is linked into one program. Each area lists its own.
check_PROGRAMS += unit-tests
test_files = tests/support/main.c tests/support/random.h tests/support/suite.h tests/support/rig.c tests/support/rig.h \
	tests/support/command.c tests/support/command.h tests/support/guest.c tests/support/guest.h \
	tests/models/memory/l2_test.c tests/models/memory/range_test.c
unit_tests_SOURCES = $(test_files)
unit_tests_CPPFLAGS = $(AM_CPPFLAGS) $(places)
unit_tests_LDADD = libjob.la libcore.la $(CHECK_LIBS)

include tests/bench/build.mk
include tests/fuzz/build.mk
include tests/isa/build.mk
include tests/models/cube/build.mk
include tests/models/dma/build.mk
include tests/models/register/build.mk
include tests/models/scalar/build.mk
include tests/models/vector/build.mk
include tests/mutation/build.mk
include tests/sim/build.mk
include tests/sdk/build.mk

EXTRA_DIST += tests/accuracy tests/e2e tests/mutation tests/run
TESTS += tests/run
AM_TESTS_ENVIRONMENT = export AICSIM_BUILD='$(abs_builddir)' PYTHON='$(PYTHON)';
CLEANFILES += rows-tested.log

clean-local:
	rm -rf test-cache
