core_files += isa/numbers/hif8.c isa/numbers/hif8.h isa/numbers/numbers.c isa/numbers/numbers.h
