core_files += \
	models/register/call.c \
	models/register/call.h \
	models/register/demand.c \
	models/register/effects.h \
	models/register/footprints.c \
	models/register/inputs.c \
	models/register/inputs.h \
	models/register/issue.c \
	models/register/lines.h \
	models/register/masks.h \
	models/register/notes.c \
	models/register/notes.h \
	models/register/observe.c \
	models/register/places.h \
	models/register/plan.c \
	models/register/recordings.c \
	models/register/recordings.h \
	models/register/registers.h \
	models/register/state.h \
	models/register/timing.c \
	models/register/timing.h \
	models/register/unit.c \
	models/register/unit.h
effect_files += \
	models/register/arithmetic_effects.c \
	models/register/control_effects.c \
	models/register/load_effects.c \
	models/register/mask_effects.c \
	models/register/repeat_effect.c \
	models/register/shuffle_effects.c \
	models/register/store_effects.c
