# `pragmeter scale`.
add_library(pragmeter_scale STATIC Caveats.cpp Chart.cpp Losses.cpp Scaling.cpp ScalingText.cpp)
target_link_libraries(pragmeter_scale PUBLIC pragmeter_diff pragmeter_explain)
