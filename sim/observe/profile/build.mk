core_files += \
	sim/observe/profile/accounts.c \
	sim/observe/profile/advice.c \
	sim/observe/profile/counters.c \
	sim/observe/profile/critical.c \
	sim/observe/profile/experiments.c \
	sim/observe/profile/experiments.h \
	sim/observe/profile/reliefs.c \
	sim/observe/profile/histogram.c \
	sim/observe/profile/histogram.h \
	sim/observe/profile/lines.c \
	sim/observe/profile/lines.h \
	sim/observe/profile/profile.c \
	sim/observe/profile/profile.h \
	sim/observe/profile/profile_json.c \
	sim/observe/profile/profile_text.c \
	sim/observe/profile/selection.c \
	sim/observe/profile/selection.h \
	sim/observe/profile/state.h \
	sim/observe/profile/tally.c \
	sim/observe/profile/tally.h \
	sim/observe/profile/timeline.c \
	sim/observe/profile/trace.c

# The style and scripts of the HTML report, compiled in as string literals.
page_style = sim/observe/profile/page/style.css
page_scripts = sim/report/html/drawing.js \
	sim/observe/profile/page/common.js sim/observe/profile/page/summary.js \
	sim/observe/profile/page/timeline.js sim/observe/profile/page/memory.js sim/observe/profile/page/source.js \
	sim/observe/profile/page/main.js
EXTRA_DIST += $(page_style) $(page_scripts)
BUILT_SOURCES += profile_style.def profile_script.def
CLEANFILES += profile_style.def profile_script.def

profile_style.def: $(page_style)
	$(AM_V_GEN)(cd $(srcdir) && $(as_string_literals) $(page_style)) >$@

profile_script.def: $(page_scripts)
	$(AM_V_GEN)(cd $(srcdir) && $(as_string_literals) $(page_scripts)) >$@
