find_package(GTest REQUIRED)

# `test-tools` builds all that the lit suite runs beyond the product.
add_custom_target(test-tools)

# A GoogleTest program that lit finds in the build tree and runs case by case.
function(pragmeter_unit_test name)
  add_executable(${name}.unit EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(${name}.unit PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/unit)
  target_link_libraries(${name}.unit PRIVATE GTest::gtest_main)
  add_dependencies(test-tools ${name}.unit)
endfunction()

if(PRAGMETER_HAS_CUDA)
  add_subdirectory(doubles/cuda)
  add_subdirectory(device/gpu)
endif()

# For the tests and benchmarks that need PAPI's software events, on a CPU that PAPI does not know.
find_path(PFM_INCLUDE_DIR perfmon/pfmlib.h)
if(PFM_INCLUDE_DIR)
  add_library(known-cpu MODULE doubles/KnownCpu.c)
  target_include_directories(known-cpu SYSTEM PRIVATE ${PFM_INCLUDE_DIR})
  target_link_libraries(known-cpu PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(known-cpu PROPERTIES PREFIX "")
endif()

find_program(PRAGMETER_MPIRUN mpirun)
set(has_mpi OFF)
if(PRAGMETER_WITH_MPI AND PRAGMETER_MPIRUN)
  set(has_mpi ON)
endif()
add_feature_info("MPI tests" has_mpi "these need Open MPI; MPI programs are measured either way")

if(PRAGMETER_FUZZ)
  add_subdirectory(fuzz)
endif()

add_subdirectory(unit/commands)
add_subdirectory(unit/device)
add_subdirectory(unit/diff)
add_subdirectory(unit/loops)
add_subdirectory(unit/profile)
add_subdirectory(unit/runtime)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(suites/rewritten/lit.site.cfg.py.in suites/rewritten/lit.site.cfg.py @ONLY)
configure_file(suites/clang-19/lit.site.cfg.py.in suites/clang-19/lit.site.cfg.py @ONLY)
configure_file(unit/lit.site.cfg.py.in unit/lit.site.cfg.py @ONLY)
