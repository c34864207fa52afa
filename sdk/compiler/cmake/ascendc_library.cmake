# ascendc_library() and its companions: libraries of kernels with generated aclrtlaunch_*.h.
enable_language(ASC)

if(NOT TARGET host_intf_pub)
  add_library(host_intf_pub INTERFACE IMPORTED GLOBAL)
  target_include_directories(host_intf_pub INTERFACE ${AICSIM_INCLUDE_DIRS})
  target_link_libraries(host_intf_pub INTERFACE "${AICSIM_RUNTIME}")
endif()

function(ascendc_library target)
  cmake_parse_arguments(arg "STATIC;SHARED" "" "" ${ARGN})
  set(kind STATIC)
  if(arg_SHARED)
    set(kind SHARED)
  endif()
  add_library(${target} ${kind} ${arg_UNPARSED_ARGUMENTS})
  # What add_compile_options() gave the folder is meant for the host's compiler.
  set_property(TARGET ${target} PROPERTY COMPILE_OPTIONS "")
  list(FILTER arg_UNPARSED_ARGUMENTS EXCLUDE REGEX "\\.(h|hpp)$")
  set_source_files_properties(${arg_UNPARSED_ARGUMENTS} PROPERTIES LANGUAGE ASC)

  set(headers "${CMAKE_BINARY_DIR}/include/${target}")
  file(MAKE_DIRECTORY "${headers}")
  target_compile_options(${target} PRIVATE "--launch-headers=${headers}")
  if(SOC_VERSION)
    target_compile_options(${target} PRIVATE "--npu-soc=${SOC_VERSION}")
  endif()
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${headers}>")
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES host_intf_pub)

  install(TARGETS ${target} LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
  install(DIRECTORY "${headers}" DESTINATION include)
endfunction()

function(ascendc_fatbin_library)
  message(FATAL_ERROR "aicsim does not support ascendc_fatbin_library. Use ascendc_library.")
endfunction()
