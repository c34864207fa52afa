core_files += isa/table.c isa/table.h

nobase_dist_pkgdata_DATA += isa/arch.h isa/cube.h isa/encoding.h isa/operands.h isa/spr.h isa/spr.def \
	isa/types.h isa/table.def isa/formats.def \
	isa/formats/control.def isa/formats/cube.def isa/formats/dma.def isa/formats/vector.def \
	isa/rows/control.def isa/rows/cube.def isa/rows/dma.def isa/rows/register.def \
	isa/rows/vector.def
EXTRA_DIST += isa/costs.def isa/features.def

include isa/numbers/build.mk
include isa/riscv/build.mk
