core_files += models/dma/copy_footprints.c
effect_files += models/dma/copy_effects.c
