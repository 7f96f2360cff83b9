add_executable(parse-only ParseOnly.cpp)
set_target_properties(parse-only PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(parse-only PRIVATE simdjson::simdjson)
