bin_PROGRAMS += aicsim-cc
aicsim_cc_SOURCES = \
	sdk/compiler/compile.c sdk/compiler/compile.h \
	sdk/compiler/dependencies.c sdk/compiler/dependencies.h \
	sdk/compiler/device.c sdk/compiler/device.h \
	sdk/compiler/device_link.c \
	sdk/compiler/guest_library.c sdk/compiler/guest_library.h \
	sdk/compiler/host.c sdk/compiler/host.h \
	sdk/compiler/main.c \
	sdk/compiler/messages.c sdk/compiler/messages.h \
	sdk/compiler/objects.c sdk/compiler/objects.h \
	sdk/compiler/options.c sdk/compiler/options.h \
	sdk/compiler/places.c sdk/compiler/places.h \
	sdk/compiler/plain.c sdk/compiler/plain.h \
	sdk/compiler/precompiled.c sdk/compiler/precompiled.h \
	sdk/compiler/process.c sdk/compiler/process.h \
	sdk/compiler/separate.c sdk/compiler/separate.h \
	sdk/compiler/unit.c sdk/compiler/unit.h \
	sdk/compiler/vendor_tiling.c sdk/compiler/vendor_tiling.h \
	sdk/compiler/dialect/assembly.c \
	sdk/compiler/dialect/cuts.c sdk/compiler/dialect/cuts.h \
	sdk/compiler/dialect/diagnostics.c sdk/compiler/dialect/diagnostics.h \
	sdk/compiler/dialect/facts.c sdk/compiler/dialect/facts.h \
	sdk/compiler/dialect/functions.c \
	sdk/compiler/dialect/launch_stubs.c sdk/compiler/dialect/launch_stubs.h \
	sdk/compiler/dialect/narrowing.c \
	sdk/compiler/dialect/registers.c \
	sdk/compiler/dialect/rewrite.c sdk/compiler/dialect/rewrite.h \
	sdk/compiler/dialect/spaces.c \
	sdk/compiler/dialect/support.c sdk/compiler/dialect/support.h \
	sdk/compiler/dialect/syntax.c sdk/compiler/dialect/syntax.h \
	sdk/compiler/dialect/threads.c \
	sdk/compiler/dialect/tokens.c sdk/compiler/dialect/tokens.h \
	sdk/compiler/dialect/typing.c sdk/compiler/dialect/typing.h \
	sdk/compiler/dialect/variables.c \
	sdk/include/aicsim/buffers.def
aicsim_cc_CPPFLAGS = $(AM_CPPFLAGS) $(places)
aicsim_cc_LDADD = libutil.la $(DEPS_LIBS)
aicsim_cc_LDFLAGS = -Wl,--as-needed

include sdk/compiler/toolkit/build.mk
