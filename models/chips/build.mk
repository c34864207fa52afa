core_files += models/chips/chip.h models/chips/estimates.def models/chips/parameters.def

# The built-in chips, compiled in as string literals. The first is the root that the rest extend.
chip_files = models/chips/910b1.json models/chips/910b2.json models/chips/910b3.json \
	models/chips/910b4.json models/chips/950pr.json models/chips/kirin-x90.json \
	models/chips/kirin-9030.json models/chips/mc62.json
EXTRA_DIST += $(chip_files)
BUILT_SOURCES += builtin_chips.def
CLEANFILES += builtin_chips.def

builtin_chips.def: $(chip_files)
	$(AM_V_GEN)for chip in $(chip_files); do \
		echo "CHIP(\"$$(basename $$chip .json)\","; \
		$(as_string_literals) $(srcdir)/$$chip; \
		echo ")"; done >$@
