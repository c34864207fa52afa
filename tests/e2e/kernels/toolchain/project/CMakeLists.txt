cmake_minimum_required(VERSION 3.16)
set(CMAKE_ASC_ARCHITECTURES "dav-3510" CACHE STRING "")
find_package(ASC REQUIRED)
project(example LANGUAGES ASC CXX)

foreach(kind IN ITEMS STATIC SHARED)
  add_library(${kind}_kernels ${kind} library.asc)
  target_compile_definitions(${kind}_kernels PRIVATE KIND="${kind}" LAUNCH=launch_${kind})
endforeach()

add_executable(demo main.cpp caller.asc callee.asc)
target_compile_options(demo PRIVATE $<$<COMPILE_LANGUAGE:ASC>:-dc>)
target_link_libraries(demo PRIVATE STATIC_kernels SHARED_kernels tiling_api platform m)
