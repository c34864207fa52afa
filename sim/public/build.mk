include_HEADERS += sim/public/aicsim_chip.h sim/public/aicsim_jobs.h \
	sim/public/aicsim_kernel.h sim/public/aicsim_operators.h sim/public/aicsim_types.h
