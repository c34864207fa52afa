test_files += tests/sim/job/readers_test.c
