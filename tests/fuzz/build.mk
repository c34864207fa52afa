test_files += tests/fuzz/code.c tests/fuzz/folder.c tests/fuzz/folder.h tests/fuzz/launch.c \
	tests/fuzz/readers.c tests/fuzz/seeded_test.c tests/fuzz/targets.h
EXTRA_DIST += tests/fuzz/jobs tests/fuzz/kernels tests/fuzz/libfuzzer.c tests/fuzz/run
