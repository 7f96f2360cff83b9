add_library(pragmeter_rewriter_arguments STATIC Arguments.cpp)
target_link_libraries(pragmeter_rewriter_arguments PUBLIC pragmeter_directive)

add_subdirectory(flags)
add_subdirectory(source)
add_subdirectory(c)
add_subdirectory(fortran)
