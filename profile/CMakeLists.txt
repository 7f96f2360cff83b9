# What the runtime links. It runs at the exit of every measured program, so it has no static
# constructors, and uses neither iostreams nor locales.
set(sources
  CountedTotals.cpp CounterMerger.cpp Events.cpp
  Device.cpp DeviceBreakdown.cpp DeviceMerger.cpp DeviceMetrics.cpp
  DeviceTables.cpp DeviceViews.cpp DeviceWriter.cpp ExitReport.cpp Json.cpp JsonWriter.cpp Merger.cpp Metrics.cpp
  Peaks.cpp ProfileWriter.cpp RankSet.cpp RegionTable.cpp Roofline.cpp TableReport.cpp Text.cpp
  TextTable.cpp Totals.cpp TraceWriter.cpp Unicode.cpp Units.cpp WorkTables.cpp)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(PRAGMETER_PROFILE_SOURCES ${sources} CACHE INTERNAL "For builds under a sanitizer")

add_library(pragmeter_profile STATIC ${sources})
set_target_properties(pragmeter_profile PROPERTIES
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# -ftrapping-math keeps a guarded division behind its guard, for programs that enable traps.
target_compile_options(pragmeter_profile PRIVATE -ffunction-sections -fdata-sections -ftrapping-math)
target_link_libraries(pragmeter_profile PUBLIC fmt::fmt-header-only)
