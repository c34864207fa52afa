test_files += tests/models/scalar/extensions_test.c tests/models/scalar/hart_test.c \
	tests/models/scalar/qemu_test.c tests/models/scalar/random_program.c \
	tests/models/scalar/random_program.h
