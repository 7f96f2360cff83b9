# `report --suggest-filter`. The rest of this folder is in the report at exit too.
add_library(pragmeter_explain STATIC SuggestedFilter.cpp)
target_link_libraries(pragmeter_explain PUBLIC pragmeter_profile PRIVATE pragmeter_filter)
