core_files += models/host/choose.c models/host/effect.h \
	models/host/simd.h models/host/simd_avx2.h models/host/simd_avx512.h \
	models/host/simd_baseline.h
effect_files += models/host/effect_table.c
