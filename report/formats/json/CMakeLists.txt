# `report --format=json` and `--format=trace`.
add_library(pragmeter_json STATIC ChromeTrace.cpp DeviceJson.cpp JsonReport.cpp SystemJson.cpp)
target_link_libraries(pragmeter_json PUBLIC pragmeter_explain pragmeter_runs)
