test_files += tests/sim/checker/byte_set_test.c tests/sim/checker/history_test.c \
	tests/sim/engine/progress_test.c \
	tests/sim/kernel/source_test.c tests/sim/profile/profile_test.c
