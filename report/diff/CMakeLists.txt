# `pragmeter diff`: matching regions, statistics and gates.
add_library(pragmeter_diff STATIC
            Comparison.cpp DiffText.cpp Gate.cpp Matching.cpp Side.cpp Statistics.cpp Verdict.cpp)
target_link_libraries(pragmeter_diff PUBLIC pragmeter_query)
