# What an installation has besides the programs: pkg-config file, completion and man pages.
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = aicsim.pc
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = install/completion/aicsim
man1_MANS = aicsim.1 aicsim-cc.1
# pkg-config prefers this one when PKG_CONFIG_PATH names the build folder.
noinst_DATA += aicsim-uninstalled.pc
EXTRA_DIST += install/aicsim.pc.in install/man-page
CLEANFILES += aicsim.pc aicsim-uninstalled.pc $(man1_MANS)

write_pc = sed -e 's|@libdir[@]|$1|' -e 's|@includedir[@]|$2|' -e 's|@version[@]|$(VERSION)|' $< >$@

aicsim.pc: install/aicsim.pc.in Makefile
	$(AM_V_GEN)$(call write_pc,$(libdir),$(includedir))

aicsim-uninstalled.pc: install/aicsim.pc.in Makefile
	$(AM_V_GEN)$(call write_pc,$(abs_top_builddir)/.libs,$(abs_top_srcdir)/sim/api -I$(abs_top_srcdir)/sim/public)

%.1: %$(EXEEXT) install/man-page
	$(AM_V_GEN)$(srcdir)/install/man-page ./$< $(VERSION) '$(docdir)' >$@

# Runs the manual's commands, and rewrites the output that its pages show. PAGES=jobs picks by name.
manual-figures: all
	AICSIM_BUILD=$(abs_top_builddir) AICSIM_REFRESH_MANUAL=1 $(PYTHON) -B -m pytest \
		-q -p no:cacheprovider $(srcdir)/tests/e2e/test_manual.py -k '$(PAGES)'

install-manual:
	$(MKDIR_P) "$(DESTDIR)$(docdir)"
	$(INSTALL_DATA) $(srcdir)/docs/* "$(DESTDIR)$(docdir)"
