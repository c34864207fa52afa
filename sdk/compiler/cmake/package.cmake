# What find_package(ASC) sets up. Projects call it before project(), so that ASC can be a language.
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

# Host code in C and C++ finds the runtime too.
set(AICSIM_INCLUDE_DIRS "${AICSIM_TOOLKIT}/include")
include_directories(SYSTEM ${AICSIM_INCLUDE_DIRS})
link_libraries("${AICSIM_RUNTIME}")

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/libraries.def" aicsim_libraries REGEX "^LIBRARY")
list(TRANSFORM aicsim_libraries REPLACE "LIBRARY\\((.*)\\)" "\\1")
foreach(library IN LISTS aicsim_libraries)
  if(NOT TARGET ${library})
    add_library(${library} INTERFACE IMPORTED GLOBAL)
  endif()
endforeach()

function(ascendc_compile_definitions target)
  list(REMOVE_ITEM ARGN PRIVATE PUBLIC)
  target_compile_definitions(${target} PRIVATE ${ARGN})
endfunction()

function(ascendc_compile_options target)
  list(REMOVE_ITEM ARGN PRIVATE PUBLIC -forward-options-to-host-compiler)
  target_compile_options(${target} PRIVATE ${ARGN})
endfunction()

function(ascendc_include_directories target)
  list(REMOVE_ITEM ARGN PRIVATE PUBLIC)
  target_include_directories(${target} PRIVATE ${ARGN})
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/operators.cmake")
