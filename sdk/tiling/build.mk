nobase_dist_pkgdata_DATA += sdk/tiling/matmul.h sdk/tiling/matmul_cost.h sdk/tiling/matmul_fit.h \
	sdk/tiling/matmul_types.h sdk/tiling/matmul_work.h
