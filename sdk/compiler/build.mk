bin_PROGRAMS += aicsim-cc
aicsim_cc_SOURCES = sdk/compiler/main.c \
	sdk/compiler/dependencies.c sdk/compiler/dependencies.h \
	sdk/compiler/device.c sdk/compiler/device.h sdk/compiler/device_link.c \
	sdk/compiler/guest_library.c sdk/compiler/guest_library.h \
	sdk/compiler/host.c sdk/compiler/host.h \
	sdk/compiler/launch_stubs.c sdk/compiler/launch_stubs.h \
	sdk/compiler/messages.c sdk/compiler/messages.h \
	sdk/compiler/options.c sdk/compiler/options.h \
	sdk/compiler/plain.c sdk/compiler/plain.h \
	sdk/compiler/places.c sdk/compiler/places.h \
	sdk/compiler/process.c sdk/compiler/process.h \
	sdk/compiler/rewrite.c sdk/compiler/rewrite.h \
	sdk/compiler/separate.c sdk/compiler/separate.h \
	sdk/compiler/rewrite_buffers.c sdk/compiler/rewrite_functions.c sdk/compiler/rewrite_registers.c \
	sdk/compiler/support.c sdk/compiler/support.h \
	sdk/compiler/syntax.c sdk/compiler/syntax.h \
	sdk/compiler/tokens.c sdk/compiler/tokens.h \
	sdk/compiler/unit.c sdk/compiler/unit.h \
	sdk/compiler/vendor_tiling.c sdk/compiler/vendor_tiling.h \
	sim/util/error.c sim/util/files.c sim/util/names.c sim/util/places.c
aicsim_cc_CPPFLAGS = $(AM_CPPFLAGS) $(places)
aicsim_cc_LDADD = $(DEPS_LIBS)
aicsim_cc_LDFLAGS = -Wl,--as-needed

include sdk/compiler/toolkit/build.mk
