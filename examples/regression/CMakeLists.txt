# The same check with CTest, against a recorded baseline. With Pragmeter's bin directory on PATH:
#   cmake -B build -DCMAKE_C_COMPILER=clang-22 && cmake --build build
#   PRAGMETER_UPDATE_BASELINE=1 ctest --test-dir build    # once, on the good version
#   ctest --test-dir build --output-on-failure
cmake_minimum_required(VERSION 3.21)
project(Smooth C)

find_program(PRAGMETER_CC pragmeter-cc REQUIRED)
file(REAL_PATH ${PRAGMETER_CC} launcher)
get_filename_component(bin ${launcher} DIRECTORY)
include(${bin}/../share/pragmeter/PragmeterRegression.cmake)

add_executable(smooth smooth.c)
target_compile_options(smooth PRIVATE -O2)
set_target_properties(smooth PROPERTIES C_COMPILER_LAUNCHER "${launcher};--work"
                                        C_LINKER_LAUNCHER "${launcher};--work")

enable_testing()
pragmeter_add_regression_test(NAME traffic COMMAND smooth BASELINE baseline
                              FAIL_IF "bytes>+1% in smooth" "flops>+1%")
