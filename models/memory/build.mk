core_files += models/memory/dcache.h \
	models/memory/l2.c models/memory/l2.h \
	models/memory/contents.c models/memory/contents.h models/memory/requests.c \
	models/memory/requests.h models/memory/seen.h \
	models/memory/path.h \
	models/memory/scalar_atomic.c models/memory/scalar_atomic.h models/memory/shared_reads.h
