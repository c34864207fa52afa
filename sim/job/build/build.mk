job_files += \
	sim/job/build/cache.c sim/job/build/cache.h \
	sim/job/build/cache_folder.c sim/job/build/cache_folder.h \
	sim/job/build/manifest.c sim/job/build/manifest.h \
	sim/job/build/recipe.c sim/job/build/recipe.h
