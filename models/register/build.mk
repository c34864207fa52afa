core_files += models/register/accesses.c models/register/accesses.h models/register/demand.c \
	models/register/effects.h models/register/issue.c models/register/masks.h \
	models/register/observe.c models/register/plan.c models/register/state.h \
	models/register/timing.c models/register/timing.h models/register/ub.c \
	models/register/unit.c models/register/unit.h
effect_files += models/register/arithmetic_effects.c models/register/control_effects.c \
	models/register/load_effects.c models/register/mask_effects.c \
	models/register/shuffle_effects.c models/register/store_effects.c
