# CMake looks for ASCConfig.cmake in each folder on PATH, and under share/cmake beside each bin.
noinst_DATA += ASCConfig.cmake
EXTRA_DIST += sdk/compiler/toolkit/make-toolkit
CLEANFILES += ASCConfig.cmake toolkit.list
cmakedir = $(datadir)/cmake/ASC
make_toolkit = $(srcdir)/sdk/compiler/toolkit/make-toolkit

# Changes only when a header comes or goes.
toolkit.list: FORCE
	@find $(srcdir)/sdk/include -name '*.h' | sort >$@.new; cmp -s $@.new $@ || cp $@.new $@; rm $@.new

ASCConfig.cmake: toolkit.list sdk/compiler/toolkit/make-toolkit sdk/include/compat/headers.txt \
		sdk/compiler/cmake/ASCConfig.cmake.in sdk/compiler/cmake/libraries.def \
		sdk/compiler/cmake/op_build sdk/compiler/cmake/host-c++ sdk/compiler/cmake/opc \
		sdk/compiler/cmake/msprof
	$(AM_V_GEN)$(make_toolkit) toolkit "$(abs_top_srcdir)" "$(abs_top_builddir)/toolkit" \
		"$(abspath $(top_srcdir))" "$(abs_top_builddir)" "$(abs_top_builddir)/.libs"
	@cp toolkit/ASCConfig.cmake $@

install-toolkit:
	$(make_toolkit) "$(DESTDIR)$(pkgdatadir)/toolkit" "$(abs_top_srcdir)" "$(pkgdatadir)/toolkit" \
		"$(pkgdatadir)" "$(bindir)" "$(libdir)"
	$(MKDIR_P) "$(DESTDIR)$(cmakedir)"
	$(INSTALL_DATA) "$(DESTDIR)$(pkgdatadir)/toolkit/ASCConfig.cmake" "$(DESTDIR)$(cmakedir)"

mostlyclean-local:
	rm -rf toolkit

.PHONY: FORCE install-toolkit
