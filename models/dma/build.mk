core_files += models/dma/atomic.h models/dma/geometry.c models/dma/geometry.h \
	models/dma/copy_footprints.c models/dma/layout_footprints.c
effect_files += models/dma/atomic.c models/dma/copy_effects.c models/dma/layout_effects.c
