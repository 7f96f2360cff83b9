# Pragmeter inside another project, through FetchContent or add_subdirectory. It gets a build of its
# own, so that the project's compilers, flags and build type can neither break nor slow the runtime.

if(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Pragmeter cannot be built as part of a cross build, since its tools run "
                      "here and its runtime there; see docs/install.md, 'Other processors'")
endif()

include(ExternalProject)
include(ProcessorCount)

set(PRAGMETER_CMAKE_ARGS "" CACHE STRING "Arguments for configuring Pragmeter's own build")
set(prefix ${PROJECT_BINARY_DIR}/prefix)
set(forwarded "")
foreach(variable IN ITEMS CMAKE_PREFIX_PATH CUDAToolkit_ROOT)
  if(DEFINED ${variable})
    list(JOIN ${variable} "|" value)
    list(APPEND forwarded "-D${variable}=${value}")
  endif()
endforeach()

# Ninja finds a number of jobs by itself, and would take all of a login node's cores.
ProcessorCount(jobs)
if(jobs GREATER 8)
  set(jobs 8)
elseif(jobs EQUAL 0)
  set(jobs 1)
endif()

set(own_environment ${CMAKE_COMMAND} -E env)
foreach(variable IN ITEMS CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS MAKEFLAGS)
  list(APPEND own_environment --unset=${variable})
endforeach()
# The wrappers of the module pragmeter-auto then only pass the command on.
list(APPEND own_environment PRAGMETER_CC_ACTIVE=1)

ExternalProject_Add(pragmeter-build
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${prefix}
  LIST_SEPARATOR |
  CONFIGURE_COMMAND ${own_environment} ${CMAKE_COMMAND} -S <SOURCE_DIR> -B <BINARY_DIR>
                    -DCMAKE_BUILD_TYPE=Release -DCMAKE_TARGET_MESSAGES=OFF ${forwarded}
                    ${PRAGMETER_CMAKE_ARGS}
  BUILD_COMMAND ${own_environment} ${CMAKE_COMMAND} --build <BINARY_DIR> --parallel ${jobs}
  BUILD_ALWAYS ON
  INSTALL_COMMAND ""
  USES_TERMINAL_BUILD ON)

include(${CMAKE_CURRENT_LIST_DIR}/package/PragmeterInstrument.cmake)
include(${PROJECT_SOURCE_DIR}/tools/regression/PragmeterRegression.cmake)
file(MAKE_DIRECTORY ${prefix}/include)
_pragmeter_import(${prefix})
add_dependencies(Pragmeter::runtime pragmeter-build)
set(Pragmeter_PREFIX ${prefix} CACHE INTERNAL "Where Pragmeter is built")
