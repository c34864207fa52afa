test_files += tests/fuzz/code.c tests/fuzz/readers.c tests/fuzz/seeded_test.c tests/fuzz/targets.h
EXTRA_DIST += tests/fuzz/libfuzzer.c tests/fuzz/run
