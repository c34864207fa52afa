core_files += isa/table.c isa/table.h
EXTRA_DIST += isa/costs.def isa/features.def

# Kernels include these.
nobase_dist_pkgdata_DATA += isa/arch.h isa/cube.h isa/encoding.h isa/kernel_file.h isa/operands.h \
	isa/register_modes.h isa/spr.def isa/spr.h isa/tiling_block.h isa/types.h isa/vector_modes.h \
	isa/archs.def isa/pipes.def isa/relation.h isa/rounding.h \
	isa/formats.def isa/formats/control.def isa/formats/cube.def isa/formats/dma.def \
	isa/formats/register.def isa/formats/vector.def \
	isa/simt.h isa/simt_math.def isa/formats/simt.def isa/rows/simt.def \
	isa/table.def isa/rows/control.def isa/rows/cube.def isa/rows/dma.def isa/rows/register.def \
	isa/rows/vector.def

include isa/numbers/build.mk
include isa/riscv/build.mk
