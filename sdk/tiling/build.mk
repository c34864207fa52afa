nobase_dist_pkgdata_DATA += sdk/tiling/matmul.h sdk/tiling/matmul_copy.h sdk/tiling/matmul_cost.h \
	sdk/tiling/matmul_fit.h sdk/tiling/matmul_pace.h sdk/tiling/matmul_search.h \
	sdk/tiling/matmul_shortlist.h sdk/tiling/matmul_types.h sdk/tiling/matmul_work.h
