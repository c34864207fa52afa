core_files += models/basics.h models/footprint.c models/footprint.h models/op.h \
	models/gm.c models/gm.h models/lookahead.h models/pages.c models/pages.h \
	models/range.c models/range.h

include models/chips/build.mk
include models/cost/build.mk
include models/cube/build.mk
include models/dma/build.mk
include models/host/build.mk
include models/lanes/build.mk
include models/memory/build.mk
include models/register/build.mk
include models/scalar/build.mk
include models/simt/build.mk
include models/sync/build.mk
include models/vector/build.mk
