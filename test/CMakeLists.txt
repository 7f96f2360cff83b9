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
endif()
add_subdirectory(unit/profile)
add_subdirectory(unit/runtime)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(unit/lit.site.cfg.py.in unit/lit.site.cfg.py @ONLY)
