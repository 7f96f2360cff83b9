pragmeter_unit_test(profile DeviceTest.cpp ExplanationTest.cpp FilterTest.cpp FilesTest.cpp LimitTest.cpp
                    MergeTest.cpp
                    SystemTest.cpp TableTest.cpp)
target_link_libraries(profile.unit PRIVATE pragmeter_explain pragmeter_filter pragmeter_runs)
# Optimising the test bodies would triple their build time.
target_compile_options(profile.unit PRIVATE -O0)
