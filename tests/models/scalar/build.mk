test_files += tests/support/guest.c tests/support/guest.h \
	tests/models/scalar/extensions_test.c tests/models/scalar/hart_test.c \
	tests/models/scalar/qemu_test.c tests/models/scalar/random_program.c \
	tests/models/scalar/random_program.h tests/isa/riscv_test.c tests/sim/kernel/source_test.c
