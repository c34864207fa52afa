test_files += tests/models/dma/copy_test.c
