pragmeter_unit_test(commands LimitsTest.cpp)
target_link_libraries(commands.unit PRIVATE pragmeter_support)
target_compile_options(commands.unit PRIVATE -O0)
