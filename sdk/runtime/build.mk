lib_LTLIBRARIES += libaicsim_acl.la
libaicsim_acl_la_SOURCES = sdk/runtime/deferred.h \
	sdk/runtime/devices.c sdk/runtime/errors.c sdk/runtime/launch.c \
	sdk/runtime/memory.c sdk/runtime/runtime.h sdk/runtime/session.c sdk/runtime/streams.c
libaicsim_acl_la_CPPFLAGS = $(AM_CPPFLAGS) -idirafter $(top_srcdir)/sdk/include
libaicsim_acl_la_LIBADD = liboptions.la libjob.la libcore.la
libaicsim_acl_la_LDFLAGS = -version-info 0:0:0 -export-symbols-regex '^(acl|hip|__hip)'
