job_files += \
	sim/explore/climb.c sim/explore/climb.h \
	sim/explore/calibration.c sim/explore/calibration.h \
	sim/explore/profiler_file.c sim/explore/profiler_file.h sim/explore/ridge.h \
	sim/explore/csv.c sim/explore/csv.h \
	sim/explore/design.c sim/explore/design.h \
	sim/explore/goals.c sim/explore/goals.h \
	sim/explore/library.c \
	sim/explore/page.c \
	sim/explore/report.h \
	sim/explore/search.c sim/explore/search.h \
	sim/explore/space.c sim/explore/space.h \
	sim/explore/summary.c \
	sim/explore/sweep.c sim/explore/sweep.h \
	sim/explore/table.c sim/explore/table.h \
	sim/explore/trials.c sim/explore/trials.h \
	sim/explore/verify.c sim/explore/verify.h \
	sim/explore/workload.c sim/explore/workload.h

# The style and scripts of the sweep's page, compiled in as string literals.
sweep_style = sim/explore/page/sweep.css
sweep_scripts = sim/report/html/drawing.js sim/explore/page/sweep.js
EXTRA_DIST += $(sweep_style) $(sweep_scripts)
BUILT_SOURCES += sweep_style.def sweep_script.def
CLEANFILES += sweep_style.def sweep_script.def

sweep_style.def: $(sweep_style)
	$(AM_V_GEN)(cd $(srcdir) && $(as_string_literals) $(sweep_style)) >$@

sweep_script.def: $(sweep_scripts)
	$(AM_V_GEN)(cd $(srcdir) && $(as_string_literals) $(sweep_scripts)) >$@
