test_files += tests/models/vector/reference.c tests/models/vector/reference.h \
	tests/models/vector/cast_test.c tests/models/vector/lane_test.c tests/models/vector/move_test.c \
	tests/models/vector/reduce_test.c tests/models/vector/rules_test.c tests/models/vector/sort_test.c
