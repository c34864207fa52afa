core_files += models/sync/state.h models/sync/token.c models/sync/token.h
core_files += models/sync/cross_flags.c models/sync/cross_flags.h \
	models/sync/unit_flag.c models/sync/unit_flag.h
