cmake_minimum_required(VERSION 3.16)
project(older_example CXX)

add_subdirectory(kernels)
add_executable(demo main.cpp)
target_link_libraries(demo PRIVATE kernels)
