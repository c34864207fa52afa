target_sources(optiling PRIVATE ${COMMON}/src/copy_tiling.cpp)
