core_files += \
	sim/checker/byte_set.c \
	sim/checker/byte_set.h \
	sim/checker/cache.c \
	sim/checker/checker.c \
	sim/checker/checker.h \
	sim/checker/collisions.c \
	sim/checker/conflicts.c \
	sim/checker/drafts.c \
	sim/checker/gm_bounds.c \
	sim/checker/gm_races.c \
	sim/checker/history.c \
	sim/checker/history.h \
	sim/checker/order.c \
	sim/checker/order.h \
	sim/checker/outputs.c \
	sim/checker/overlap.c \
	sim/checker/polls.c \
	sim/checker/races.c \
	sim/checker/shadow.c \
	sim/checker/shadow.h \
	sim/checker/signals.c \
	sim/checker/state.h \
	sim/checker/tensors.c \
	sim/checker/undefined.c \
	sim/checker/undefined_rules.c \
	sim/checker/undefined_scalars.c
