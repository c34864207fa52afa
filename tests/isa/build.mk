test_files += tests/isa/riscv_test.c
