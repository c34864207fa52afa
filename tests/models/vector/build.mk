test_files += tests/models/vector/reference.c tests/models/vector/reference.h \
	tests/models/vector/cast_test.c tests/models/vector/lane_test.c tests/models/vector/move_test.c \
	tests/models/vector/reduce_test.c tests/models/vector/rules_test.c tests/models/vector/sort_test.c

EXTRA_PROGRAMS += bench-instructions
bench_instructions_SOURCES = tests/bench/instructions.c
bench_instructions_CFLAGS = -std=gnu11 -march=native -fno-math-errno -fno-trapping-math $(WARNINGS)
bench_instructions_LDADD = libcore.la
CLEANFILES += bench-instructions
