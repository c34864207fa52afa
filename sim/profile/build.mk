core_files += \
	sim/profile/accounts.c \
	sim/profile/advice.c \
	sim/profile/counters.c \
	sim/profile/critical.c \
	sim/profile/histogram.c \
	sim/profile/histogram.h \
	sim/profile/lines.c \
	sim/profile/lines.h \
	sim/profile/profile.c \
	sim/profile/profile.h \
	sim/profile/profile_json.c \
	sim/profile/profile_page.c \
	sim/profile/profile_text.c \
	sim/profile/selection.c \
	sim/profile/selection.h \
	sim/profile/state.h \
	sim/profile/tally.c \
	sim/profile/tally.h \
	sim/profile/timeline.c \
	sim/profile/trace.c

# The style and scripts of the HTML report, compiled in as string literals.
page_style = sim/profile/page/style.css
page_scripts = sim/profile/page/common.js sim/profile/page/summary.js \
	sim/profile/page/timeline.js sim/profile/page/memory.js sim/profile/page/source.js \
	sim/profile/page/main.js
EXTRA_DIST += $(page_style) $(page_scripts)
BUILT_SOURCES += profile_style.def profile_script.def
CLEANFILES += profile_style.def profile_script.def

profile_style.def: $(page_style)
	$(AM_V_GEN)(cd $(srcdir) && $(as_string_literals) $(page_style)) >$@

profile_script.def: $(page_scripts)
	$(AM_V_GEN)(cd $(srcdir) && $(as_string_literals) $(page_scripts)) >$@
