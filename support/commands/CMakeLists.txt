# What several commands need. Only a program that uses Terminal takes anything from profile.
add_library(pragmeter_support STATIC Files.cpp Prefix.cpp Process.cpp Scratch.cpp Terminal.cpp)
target_link_libraries(pragmeter_support PRIVATE pragmeter_profile)
