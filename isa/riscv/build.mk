core_files += isa/riscv/decode.c isa/riscv/decode.h isa/riscv/print.c isa/riscv/print.h
EXTRA_DIST += isa/riscv/table.def isa/riscv/base.def isa/riscv/csr.def isa/riscv/float.def \
	isa/riscv/vector.def
