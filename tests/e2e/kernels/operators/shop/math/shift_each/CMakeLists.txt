set(SHIFT -DSHIFT=3)
add_kernel_sources(KERNEL_SRC entry.cpp COMPUTE_UNITS ascend950 OPTIONS ${SHIFT})
add_kernel_sources(COMPUTE_UNITS ascend910b OPTIONS "-DSHIFT=4")
