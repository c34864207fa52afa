core_files += models/cube/fractal.h models/cube/footprints.h \
	models/cube/load.h models/cube/load_footprints.c \
	models/cube/convolution.h models/cube/convolution_footprints.c \
	models/cube/aliases.h models/cube/mmad.h models/cube/mmad_footprints.c \
	models/cube/fixpipe.h models/cube/fixpipe_footprints.c
effect_files += models/cube/transpose.h models/cube/l0_load_effects.c \
	models/cube/convolution_effects.c models/cube/unpack.h models/cube/unpack.c \
	models/cube/mmad_effects.c models/cube/quantise.h models/cube/quantise.c \
	models/cube/fixpipe_effects.c models/cube/alias_effects.c
