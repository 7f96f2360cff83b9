cmake_minimum_required(VERSION 3.25)
project(user NONE)
enable_testing()
include(${PREFIX}/share/pragmeter/PragmeterRegression.cmake)

set(solver ${PROJECT_SOURCE_DIR}/Output/cc.test.tmp)
pragmeter_add_regression_test(NAME steady COMMAND ${solver} argument BASELINE steady RUNS 2 FLAT
                              FAIL_IF "flops>+1%" "calls!=+0")
pragmeter_add_regression_test(NAME gated COMMAND ${solver} BASELINE gated
                              METRICS twice=2*calls FAIL_IF "twice>1")
