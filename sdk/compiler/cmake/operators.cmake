# The commands of an operator project. `aicsim-aclnn` finds the operators in the project's folder and
# writes their calls, so most of these have nothing left to do.

function(npu_op_package name)
  cmake_parse_arguments(PACKAGE "" "TYPE;INSTALL_PATH" "" ${ARGN})
  set(calls "${CMAKE_BINARY_DIR}/op_api")
  set(ASCEND_AUTOGEN_PATH "${CMAKE_BINARY_DIR}/autogen" CACHE INTERNAL "")
  file(MAKE_DIRECTORY "${ASCEND_AUTOGEN_PATH}")
  if(NOT PACKAGE_INSTALL_PATH)
    set(PACKAGE_INSTALL_PATH "${CMAKE_INSTALL_PREFIX}")
  endif()
  get_filename_component(programs "${AICSIM_CC}" DIRECTORY)
  add_custom_target(binary ALL "${programs}/aicsim-aclnn" "${PROJECT_SOURCE_DIR}" "${calls}" VERBATIM)
  if(PACKAGE_TYPE MATCHES "STATIC|SHARED")
    aicsim_install_calls(${name} "${calls}" "${PACKAGE_INSTALL_PATH}")
  else()
    aicsim_add_installer(${name} "${calls}" "${PACKAGE_INSTALL_PATH}")
  endif()
endfunction()

# For find_package(NAME). The library is a shared one whatever the type.
function(aicsim_install_calls name calls prefix)
  file(WRITE "${calls}/lib/cmake/${name}/${name}-config.cmake" "
get_filename_component(prefix \"\${CMAKE_CURRENT_LIST_DIR}/../../..\" ABSOLUTE)
add_library(${name}::${name} INTERFACE IMPORTED)
set_target_properties(${name}::${name} PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES \"\${prefix}/include;${AICSIM_TOOLKIT}/include\"
  INTERFACE_LINK_DIRECTORIES \"${AICSIM_TOOLKIT}/lib64\"
  INTERFACE_LINK_LIBRARIES \"\${prefix}/lib/libcust_opapi.so\")
")
  install(DIRECTORY "${calls}/include" "${calls}/lib" DESTINATION "${prefix}")
endfunction()

# The installer is a script with the calls after it, as an archive.
function(aicsim_add_installer name calls folder)
  file(STRINGS /etc/os-release system REGEX "^ID=")
  string(REGEX REPLACE "ID=|\"" "" system "${system}")
  set(installer "${folder}/custom_opp_${system}_${CMAKE_SYSTEM_PROCESSOR}.run")
  configure_file("${AICSIM_DATA_DIR}/sdk/compiler/cmake/installer.in" "${CMAKE_BINARY_DIR}/installer" @ONLY)
  add_custom_target(package
    COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
    COMMAND cp "${CMAKE_BINARY_DIR}/installer" "${installer}"
    COMMAND tar c -C "${calls}" include lib >> "${installer}"
    COMMAND chmod +x "${installer}"
    VERBATIM)
  add_dependencies(package binary)
endfunction()

# Projects set properties on these targets, so they must exist.
foreach(command IN ITEMS npu_op_library npu_op_device_tiling_library npu_op_kernel_library)
  function(${command} target)
    if(NOT TARGET ${target})
      file(TOUCH "${CMAKE_BINARY_DIR}/nothing.cpp")
      add_library(${target} OBJECT EXCLUDE_FROM_ALL "${CMAKE_BINARY_DIR}/nothing.cpp")
    endif()
  endfunction()
endforeach()

# aicsim reads the last two from the project's files itself.
foreach(command IN ITEMS npu_op_package_add npu_op_code_gen npu_op_kernel_sources
                         npu_op_kernel_options)
  function(${command})
  endfunction()
endforeach()
