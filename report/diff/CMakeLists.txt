# `pragmeter diff`: matching regions, statistics and gates.
add_library(pragmeter_diff STATIC
            Causes.cpp Comparison.cpp DiffText.cpp Gate.cpp MatchTree.cpp Matching.cpp Side.cpp
            SiteChanges.cpp SiteCosts.cpp Statistics.cpp Verdict.cpp)
target_link_libraries(pragmeter_diff PUBLIC pragmeter_query)
