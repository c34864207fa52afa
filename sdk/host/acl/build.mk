lib_LTLIBRARIES += libaicsim_acl.la
libaicsim_acl_la_SOURCES = sdk/host/acl/deferred.h \
	sdk/host/acl/devices.c sdk/host/acl/errors.c sdk/host/acl/launch.c \
	sdk/host/acl/memory.c sdk/host/acl/runtime.h sdk/host/acl/session.c sdk/host/acl/streams.c
libaicsim_acl_la_CPPFLAGS = $(AM_CPPFLAGS) -idirafter $(top_srcdir)/sdk/include
libaicsim_acl_la_LIBADD = liboptions.la libjob.la libcore.la
libaicsim_acl_la_LDFLAGS = -version-info 0:0:0 -export-symbols-regex '^(acl|hip|__hip)'
