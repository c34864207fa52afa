core_files += \
	sim/observe/checker/byte_set.c \
	sim/observe/checker/byte_set.h \
	sim/observe/checker/cache.c \
	sim/observe/checker/checker.c \
	sim/observe/checker/checker.h \
	sim/observe/checker/collisions.c \
	sim/observe/checker/conflicts.c \
	sim/observe/checker/drafts.c \
	sim/observe/checker/gm_bounds.c \
	sim/observe/checker/gm_races.c \
	sim/observe/checker/history.c \
	sim/observe/checker/history.h \
	sim/observe/checker/order.c \
	sim/observe/checker/order.h \
	sim/observe/checker/outputs.c \
	sim/observe/checker/overlap.c \
	sim/observe/checker/polls.c \
	sim/observe/checker/races.c \
	sim/observe/checker/shadow.c \
	sim/observe/checker/shadow.h \
	sim/observe/checker/signals.c \
	sim/observe/checker/state.h \
	sim/observe/checker/tensors.c \
	sim/observe/checker/undefined.c \
	sim/observe/checker/undefined_rules.c \
	sim/observe/checker/undefined_scalars.c
