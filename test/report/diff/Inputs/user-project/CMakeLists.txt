cmake_minimum_required(VERSION 3.25)
project(user NONE)
enable_testing()
include(${PREFIX}/share/pragmeter/PragmeterRegression.cmake)

set(gate COMMAND ${PROJECT_SOURCE_DIR}/steps METRICS tens=10*calls FAIL_IF "tens>15 in step")
pragmeter_add_regression_test(NAME by-path BASELINE by-path RUNS 2 ${gate})
pragmeter_add_regression_test(NAME flat BASELINE flat FLAT ${gate})
