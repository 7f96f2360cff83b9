# The runtime's unit tests for a build of the runtime alone, under CTest and any emulator. They link
# the optimised objects, since sanitizers do not run under qemu-user.

set(PRAGMETER_GOOGLETEST_SOURCE /usr/src/googletest CACHE PATH "GoogleTest's source, to build it for the target")
set(gtest ${PRAGMETER_GOOGLETEST_SOURCE}/googletest)
if(NOT EXISTS ${gtest}/src/gtest-all.cc)
  message(FATAL_ERROR "${gtest} is missing; set PRAGMETER_GOOGLETEST_SOURCE, or PRAGMETER_TESTS=OFF")
endif()
add_library(gtest STATIC ${gtest}/src/gtest-all.cc ${gtest}/src/gtest_main.cc)
target_include_directories(gtest SYSTEM PUBLIC ${gtest}/include PRIVATE ${gtest})
target_compile_options(gtest PUBLIC -O0)

include(../runtime/Sources.cmake)
add_executable(runtime.unit ${runtime_tests} ${PROJECT_SOURCE_DIR}/runtime/reporter/Loaded.cpp)
target_link_libraries(runtime.unit PRIVATE
  gtest pragmeter_core_objects pragmeter_snapshot_objects pragmeter_counter_objects
  pragmeter_loader_objects pragmeter_cupti_objects pragmeter_cupti_library_objects pragmeter_nvtx_objects
  pragmeter_build_id pragmeter_runtime_headers pragmeter_profile Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(runtime.unit PROPERTIES
                      UNITY_BUILD ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

include(GoogleTest)
gtest_discover_tests(runtime.unit DISCOVERY_TIMEOUT 60)
