add_library(pragmeter_reader STATIC DeviceReader.cpp HotCodeReader.cpp MessagesReader.cpp ProfileReader.cpp SystemReader.cpp TraceReader.cpp)
target_link_libraries(pragmeter_reader PUBLIC pragmeter_profile PRIVATE simdjson::simdjson)
