# CMake looks for ASCConfig.cmake in each folder on PATH, and under share/cmake beside each bin.
noinst_DATA += ASCConfig.cmake
cmakedir = $(datadir)/cmake/ASC
cmake_DATA = installed/ASCConfig.cmake
CLEANFILES += ASCConfig.cmake installed/ASCConfig.cmake

# $(call fill_in_config,COMPILER'S FOLDER,DATA FOLDER,LIBRARY FOLDER)
fill_in_config = $(AM_V_GEN)$(MKDIR_P) $(@D) && \
	sed -e 's|@compiler[@]|$(1)/aicsim-cc|' -e 's|@data[@]|$(2)|' -e 's|@libraries[@]|$(3)|' $< >$@

ASCConfig.cmake: sdk/cmake/ASCConfig.cmake.in Makefile
	$(call fill_in_config,$(abs_top_builddir),$(abspath $(top_srcdir)),$(abs_top_builddir)/.libs)

installed/ASCConfig.cmake: sdk/cmake/ASCConfig.cmake.in Makefile
	$(call fill_in_config,$(bindir),$(pkgdatadir),$(libdir))
