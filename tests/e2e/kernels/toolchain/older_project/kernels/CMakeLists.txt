set(SOC_VERSION Ascend910B3)
include(${ASCEND_CANN_PACKAGE_PATH}/tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake)
ascendc_library(kernels STATIC show.cce)
ascendc_compile_definitions(kernels PRIVATE -DOFFSET=100)
