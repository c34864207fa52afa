test_files += tests/models/dma/atomic_test.c tests/models/dma/copy_test.c \
	tests/models/dma/layout_test.c tests/models/dma/operands_test.c tests/models/dma/reference.h
