bin_PROGRAMS += aicsim-cc
aicsim_cc_SOURCES = sdk/driver/main.c \
	sdk/driver/dependencies.c sdk/driver/dependencies.h \
	sdk/driver/device.c sdk/driver/device.h sdk/driver/device_link.c \
	sdk/driver/guest_library.c sdk/driver/guest_library.h \
	sdk/driver/header_aliases.c sdk/driver/header_aliases.h \
	sdk/driver/host.c sdk/driver/host.h \
	sdk/driver/launch_stubs.c sdk/driver/launch_stubs.h \
	sdk/driver/messages.c sdk/driver/messages.h \
	sdk/driver/options.c sdk/driver/options.h \
	sdk/driver/places.c sdk/driver/places.h \
	sdk/driver/process.c sdk/driver/process.h \
	sdk/driver/rewrite.c sdk/driver/rewrite.h \
	sdk/driver/separate.c sdk/driver/separate.h \
	sdk/driver/rewrite_buffers.c sdk/driver/rewrite_functions.c sdk/driver/rewrite_registers.c \
	sdk/driver/support.c sdk/driver/support.h \
	sdk/driver/syntax.c sdk/driver/syntax.h \
	sdk/driver/tokens.c sdk/driver/tokens.h \
	sdk/driver/unit.c sdk/driver/unit.h \
	sim/util/error.c sim/util/files.c sim/util/names.c sim/util/places.c
aicsim_cc_CPPFLAGS = $(AM_CPPFLAGS) $(places)
aicsim_cc_LDADD = $(DEPS_LIBS)
aicsim_cc_LDFLAGS = -Wl,--as-needed
