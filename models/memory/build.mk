core_files += models/memory/dcache.h models/memory/gm.c models/memory/gm.h \
	models/memory/l2.c models/memory/l2.h models/memory/pages.c models/memory/pages.h \
	models/memory/path.h models/memory/range.c models/memory/range.h \
	models/memory/scalar_atomic.c models/memory/scalar_atomic.h models/memory/shared_reads.h
