# `report --explain` and `--suggest-filter`.
add_library(pragmeter_explain STATIC
  BalanceRules.cpp CeilingRules.cpp DeviceRules.cpp MpiRules.cpp ExplanationText.cpp Hotspots.cpp Summary.cpp Judge.cpp
  SuggestedFilter.cpp SystemRules.cpp)
target_link_libraries(pragmeter_explain PUBLIC pragmeter_profile PRIVATE pragmeter_filter)
