fuzz_targets = tests/fuzz/choice.c tests/fuzz/choice.h tests/fuzz/code.c tests/fuzz/folder.c \
	tests/fuzz/folder.h tests/fuzz/launch.c tests/fuzz/readers.c tests/fuzz/targets.h
test_files += $(fuzz_targets) tests/fuzz/seeded_test.c
EXTRA_DIST += tests/fuzz/jobs tests/fuzz/kernels tests/fuzz/run

# Only tests/fuzz/run builds this, with clang.
EXTRA_PROGRAMS += fuzzer
fuzzer_SOURCES = $(fuzz_targets) tests/fuzz/libfuzzer.c tests/support/command.c
fuzzer_CPPFLAGS = $(AM_CPPFLAGS) $(places)
fuzzer_LDFLAGS = -fsanitize=fuzzer
fuzzer_LDADD = libjob.la libcore.la
