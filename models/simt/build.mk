core_files += models/simt/flow.c models/simt/flow.h models/simt/function.c models/simt/math.c \
	models/simt/memory.c models/simt/paths.c models/simt/rows.c models/simt/shared.c \
	models/simt/state.h models/simt/threads.c models/simt/threads.h models/simt/timing.c \
	models/simt/warp.c
effect_files += models/simt/function_effect.c
