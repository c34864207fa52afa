test_files += tests/models/register/bench.c tests/models/register/bench.h \
	tests/models/register/arithmetic_test.c tests/models/register/cast_test.c \
	tests/models/register/mask_test.c tests/models/register/memory_test.c \
	tests/models/register/order_test.c tests/models/register/shuffle_test.c
