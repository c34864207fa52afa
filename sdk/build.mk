include sdk/cmake/build.mk
include sdk/driver/build.mk
include sdk/runtime/build.mk
include sdk/tiling/build.mk
