core_files += models/scalar/calls.c models/scalar/calls.h models/scalar/csr.c \
	models/scalar/float_unit.c models/scalar/hart.c models/scalar/hart.h models/scalar/integer.h \
	models/scalar/program.c models/scalar/program.h models/scalar/slot.h \
	models/scalar/soft_float.c models/scalar/soft_float.h models/scalar/units.h \
	models/scalar/vector_registers.c
