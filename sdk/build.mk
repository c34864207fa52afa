include sdk/compiler/build.mk
include sdk/host/acl/build.mk
include sdk/host/operator/build.mk
include sdk/tiling/build.mk
include sdk/python/build.mk
