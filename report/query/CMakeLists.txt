# Figures by name, expressions over them, and the listings and exports that show them.
add_library(pragmeter_query STATIC
            Exports.cpp Expression.cpp Figures.cpp Flatten.cpp Listing.cpp Names.cpp Scanner.cpp)
target_link_libraries(pragmeter_query PUBLIC pragmeter_profile)
