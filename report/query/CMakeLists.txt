# Figures by name, expressions over them, and the listings and exports that show them.
add_library(pragmeter_query STATIC Exports.cpp Figures.cpp Flatten.cpp Listing.cpp Names.cpp)
target_link_libraries(pragmeter_query PUBLIC pragmeter_profile pragmeter_support)
