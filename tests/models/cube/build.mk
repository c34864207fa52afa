test_files += tests/models/cube/layouts.h tests/models/cube/load_test.c \
	tests/models/cube/alias_test.c \
	tests/models/cube/convolution_test.c tests/models/cube/mmad_test.c \
	tests/models/cube/fixpipe_test.c tests/models/cube/operands_test.c
