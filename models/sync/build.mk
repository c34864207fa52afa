core_files += models/sync/state.h models/sync/token.c models/sync/token.h
