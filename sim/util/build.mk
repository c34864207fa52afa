core_files += sim/util/error.c sim/util/error.h sim/util/files.c sim/util/files.h \
	sim/util/json.c sim/util/json.h sim/util/names.c sim/util/names.h sim/util/threads.h

# A pool may end the process, so these are not for libaicsim.
job_files += sim/util/paths.c sim/util/paths.h sim/util/places.c sim/util/places.h \
	sim/util/pool.c sim/util/pool.h
