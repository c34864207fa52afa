# What an installation has besides the programs: pkg-config file, completion and man pages.
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = aicsim.pc
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = install/completion/aicsim
man1_MANS = aicsim.1 aicsim-cc.1
EXTRA_DIST += install/aicsim.pc.in install/man-page
CLEANFILES += aicsim.pc $(man1_MANS)

aicsim.pc: install/aicsim.pc.in Makefile
	$(AM_V_GEN)sed -e 's|@libdir[@]|$(libdir)|' -e 's|@includedir[@]|$(includedir)|' \
		-e 's|@version[@]|$(VERSION)|' $< >$@

%.1: %$(EXEEXT) install/man-page
	$(AM_V_GEN)$(srcdir)/install/man-page ./$< $(VERSION) '$(docdir)' >$@

install-manual:
	$(MKDIR_P) "$(DESTDIR)$(docdir)"
	$(INSTALL_DATA) $(srcdir)/docs/* "$(DESTDIR)$(docdir)"
