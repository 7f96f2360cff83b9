# `report --format=json` and `--format=trace`.
add_library(pragmeter_json STATIC
  Arrows.cpp ChromeTrace.cpp DeviceJson.cpp JsonReport.cpp MpiJson.cpp SystemJson.cpp)
target_link_libraries(pragmeter_json PUBLIC pragmeter_explain pragmeter_runs)
