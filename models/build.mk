core_files += models/op.h models/footprint.c models/footprint.h \
	models/host/choose.c models/host/effect.h models/host/lookahead.h \
	models/host/simd.h models/host/simd_avx2.h models/host/simd_avx512.h models/host/simd_baseline.h \
	models/memory/gm.c models/memory/gm.h models/memory/pages.c models/memory/pages.h \
	models/memory/range.c models/memory/range.h \
	models/memory/path.h models/memory/shared_reads.h models/vector/banks.c models/vector/banks.h \
	models/memory/dcache.h models/memory/l2.c models/memory/l2.h models/duration.c models/duration.h \
	models/memory/scalar_atomic.c models/memory/scalar_atomic.h \
	models/sync/state.h models/sync/token.c models/sync/token.h
effect_files += models/host/effect_table.c

include models/chips/build.mk
include models/cube/build.mk
include models/dma/build.mk
include models/register/build.mk
include models/scalar/build.mk
include models/vector/build.mk
