core_files += \
	models/cost/duration.c \
	models/cost/duration.h
