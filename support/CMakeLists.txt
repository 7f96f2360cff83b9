target_sources(pragmeter_profile PRIVATE
  JsonWriter.cpp Labels.cpp Text.cpp TextTable.cpp Unicode.cpp Units.cpp)

add_library(pragmeter_filter STATIC Filter.cpp)
set_target_properties(pragmeter_filter PROPERTIES
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
