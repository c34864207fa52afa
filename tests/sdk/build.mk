test_files += tests/sdk/matmul_tiling_test.c
