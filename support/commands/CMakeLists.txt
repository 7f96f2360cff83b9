# What several commands need. Only a program that prints or parses takes anything from profile.
add_library(pragmeter_support STATIC
  Expression.cpp Files.cpp Prefix.cpp Process.cpp Scanner.cpp Scratch.cpp Terminal.cpp Wrappers.cpp)
target_link_libraries(pragmeter_support PRIVATE pragmeter_profile)
