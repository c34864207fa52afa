# Each folder's build.mk adds to the lists that start here.
ACLOCAL_AMFLAGS = -I m4

WARNINGS = -Wall -Wextra
if WERROR
WARNINGS += -Werror
endif
AM_CPPFLAGS = -I$(top_srcdir) -I$(top_builddir) -I$(top_srcdir)/sim/public -D_GNU_SOURCE $(DEPS_CFLAGS)
# Contraction would make results depend on the host CPU.
AM_CFLAGS = -std=gnu11 -ffp-contract=off -fno-math-errno -fno-strict-aliasing \
	-fno-semantic-interposition -pthread $(WARNINGS)

# Where the programs find each other and their data, uninstalled and installed.
places = -DKERNEL_CLANG='"$(KERNEL_CLANG)"' -DKERNEL_LLD='"$(KERNEL_LLD)"' -DHOST_TRIPLE='"$(host)"' \
	-DSOURCE_FOLDER='"$(abs_top_srcdir)"' -DBUILD_FOLDER='"$(abs_top_builddir)"' \
	-DDATA_FOLDER='"$(pkgdatadir)"' -DBIN_FOLDER='"$(bindir)"' -DLIBRARY_FOLDER='"$(libdir)"'

# Prints files as C string literals.
as_string_literals = sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/'

bin_PROGRAMS =
check_PROGRAMS =
noinst_PROGRAMS =
EXTRA_PROGRAMS =
lib_LTLIBRARIES = libaicsim.la
noinst_LTLIBRARIES = libcore.la libbaseline.la
check_LTLIBRARIES =
noinst_DATA =
include_HEADERS =
# What kernels and jobs need at run time. It is installed under $(pkgdatadir) as it lies here.
nobase_dist_pkgdata_DATA =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = quickstart docs CHANGELOG.md CONTRIBUTING.md LICENSE README.md README.zh-CN.md
TESTS =

# The simulator. effect_files are compiled once per host instruction set.
core_files =
effect_files =

libcore_la_SOURCES = $(core_files)
libcore_la_LIBADD = libbaseline.la $(DEPS_LIBS) -lm
effect_flags = $(AM_CFLAGS) -ftree-vectorize -Wno-psabi
libbaseline_la_SOURCES = $(effect_files)
libbaseline_la_CFLAGS = $(effect_flags) -DAIC_HOST=baseline
if X86_64
noinst_LTLIBRARIES += libavx2.la libavx512.la
libcore_la_LIBADD += libavx2.la libavx512.la
avx2_flags = -mavx2 -mfma -mf16c -mbmi2 -mpopcnt
libavx2_la_SOURCES = $(effect_files)
libavx2_la_CFLAGS = $(effect_flags) -DAIC_HOST=avx2 $(avx2_flags)
libavx512_la_SOURCES = $(effect_files)
libavx512_la_CFLAGS = $(effect_flags) -DAIC_HOST=avx512 $(avx2_flags) \
	-mavx512f -mavx512vl -mavx512bw -mavx512dq
endif

libaicsim_la_SOURCES =
libaicsim_la_LIBADD = libcore.la
libaicsim_la_LDFLAGS = -version-info 1:0:0 -export-symbols-regex '^aicsim_'

include isa/build.mk
include models/build.mk
include sim/build.mk
include sdk/build.mk
include install/build.mk
include tests/build.mk

# Folders that are shipped and installed whole, under $(pkgdatadir).
data_folders = sdk/compiler/cmake sdk/compiler/guest sdk/include programs
EXTRA_DIST += $(data_folders)

install-data-local: install-manual install-python install-toolkit
	cd $(srcdir) && find $(data_folders) -type f | while read -r file; do \
		$(MKDIR_P) "$(DESTDIR)$(pkgdatadir)/$$(dirname "$$file")" && \
		$(INSTALL_DATA) "$$file" "$(DESTDIR)$(pkgdatadir)/$$file" || exit; done

uninstall-local: uninstall-python
	rm -rf "$(DESTDIR)$(pkgdatadir)" "$(DESTDIR)$(docdir)" "$(DESTDIR)$(cmakedir)"

# For linters.
print-flags:
	$(info $(DEFS) -I$(abs_top_srcdir) -I$(abs_top_builddir) -I$(abs_top_srcdir)/sim/public \
		-D_GNU_SOURCE $(DEPS_CFLAGS) $(BLAS_CFLAGS) \
		-idirafter $(abs_top_srcdir)/sdk/include $(places) -std=gnu11 -DAIC_HOST=baseline)
