test_files += tests/sim/checker/byte_set_test.c tests/sim/checker/history_test.c
