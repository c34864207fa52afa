core_files += models/cost/copies.c models/cost/duration.c models/cost/duration.h \
	models/cost/parts.h models/cost/vector_calls.c
core_files += models/cost/estimates.c models/cost/estimates.h
