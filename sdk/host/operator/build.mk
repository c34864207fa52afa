# What an operator's host code is linked with. It holds main.
lib_LTLIBRARIES += libaicsim_operator.la
libaicsim_operator_la_SOURCES = sdk/host/operator/attributes.cpp sdk/host/operator/definition.cpp \
	sdk/host/operator/inference.cpp sdk/host/operator/knowledge.cpp \
	sdk/host/operator/logging.cpp sdk/host/operator/main.cpp \
	sdk/host/operator/platform.cpp sdk/host/operator/runtime.h sdk/host/operator/tiling.cpp \
	sdk/host/operator/tiling_data.cpp sdk/host/operator/tiling_key.cpp sdk/host/operator/types.cpp
libaicsim_operator_la_CPPFLAGS = $(AM_CPPFLAGS) -idirafter $(top_srcdir)/sdk/include
libaicsim_operator_la_CXXFLAGS = -std=gnu++17 $(WARNINGS)
libaicsim_operator_la_LIBADD = -lcjson
libaicsim_operator_la_LDFLAGS = -version-info 0:0:0

include sdk/host/aclnn/build.mk
