# Older projects look for this file at this path under ASCEND_CANN_PACKAGE_PATH.
find_package(ASC REQUIRED)
include("${AICSIM_DATA_DIR}/sdk/cmake/ascendc_library.cmake")
