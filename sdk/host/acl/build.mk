lib_LTLIBRARIES += libaicsim_acl.la
libaicsim_acl_la_SOURCES = \
	sdk/host/acl/binaries.c \
	sdk/host/acl/compiling.c \
	sdk/host/acl/copies.c \
	sdk/host/acl/default_stream.c \
	sdk/host/acl/deferred.h \
	sdk/host/acl/devices.c \
	sdk/host/acl/errors.c \
	sdk/host/acl/events.c \
	sdk/host/acl/exec.c \
	sdk/host/acl/exec.h \
	sdk/host/acl/host_memory.c \
	sdk/host/acl/kernels.c \
	sdk/host/acl/launch.c \
	sdk/host/acl/lower_calls.c \
	sdk/host/acl/memory.c \
	sdk/host/acl/properties.c \
	sdk/host/acl/runtime.h \
	sdk/host/acl/session.c \
	sdk/host/acl/streams.c
libaicsim_acl_la_CPPFLAGS = $(AM_CPPFLAGS) $(XXHASH_CFLAGS) -idirafter $(top_srcdir)/sdk/include
libaicsim_acl_la_LIBADD = libaicsim.la libutil.la $(DEPS_LIBS) $(XXHASH_LIBS)
libaicsim_acl_la_LDFLAGS = -version-info 0:0:0 -Wl,-rpath,'$$ORIGIN' \
	-export-symbols-regex '^(acl|rt[A-Z]|hip|__hip|_[eE]xit$$)'
