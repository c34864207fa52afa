core_files += isa/riscv/decode.c isa/riscv/decode.h
EXTRA_DIST += isa/riscv/table.def isa/riscv/base.def isa/riscv/csr.def isa/riscv/float.def \
	isa/riscv/vector.def
