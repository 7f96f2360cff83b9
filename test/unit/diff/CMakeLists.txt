pragmeter_unit_test(diff StatisticsTest.cpp)
target_link_libraries(diff.unit PRIVATE pragmeter_diff)
target_compile_options(diff.unit PRIVATE -O0)
