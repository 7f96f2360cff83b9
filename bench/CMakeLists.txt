add_executable(parse-only ParseOnly.cpp)
set_target_properties(parse-only PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(parse-only PRIVATE simdjson::simdjson)

# Never built: it tells clang-tidy how to read the kernels, which case_verdicts.py compiles.
file(GLOB kernels verdicts/*.c verdicts/*/*.c verdicts/*/*.cpp)
add_library(verdict-kernels OBJECT EXCLUDE_FROM_ALL ${kernels})
