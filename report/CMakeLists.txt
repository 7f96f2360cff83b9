# The report at exit is made by the same code as `pragmeter report`.
target_sources(pragmeter_profile PRIVATE
  explain/BalanceRules.cpp explain/CountRules.cpp explain/DeviceRules.cpp explain/ExplanationText.cpp
  explain/Flags.cpp explain/Hotspots.cpp explain/Judge.cpp explain/LoopModel.cpp explain/LoopRules.cpp
  explain/MpiRules.cpp explain/Own.cpp explain/Summary.cpp explain/SummaryText.cpp
  explain/SystemRules.cpp
  figures/Catalogue.cpp figures/Efficiency.cpp figures/Mpi.cpp merge/MpiMerger.cpp text/MpiTables.cpp
  figures/CountedTotals.cpp figures/DeviceMetrics.cpp figures/DeviceViews.cpp figures/Metrics.cpp
  figures/Notes.cpp figures/Roofline.cpp figures/Sampled.cpp figures/Totals.cpp
  merge/CounterMerger.cpp merge/DeviceMerger.cpp merge/Merger.cpp merge/Placement.cpp
  merge/RankSet.cpp merge/SampleMerger.cpp merge/Turns.cpp merge/UsageMerger.cpp
  text/CxxNames.cpp text/SiteNames.cpp text/Tree.cpp
  text/DeviceBreakdown.cpp text/DeviceTables.cpp explain/ExitReport.cpp text/RegionTable.cpp
  text/SystemTables.cpp text/TableReport.cpp text/WorkTables.cpp)
if(PRAGMETER_RUNTIME_ONLY)
  return()
endif()

add_library(pragmeter_runs STATIC runs/RunIndex.cpp runs/RunReport.cpp)
target_link_libraries(pragmeter_runs PUBLIC pragmeter_reader)

add_subdirectory(diff)
add_subdirectory(explain)
add_subdirectory(formats/html)
add_subdirectory(formats/json)
add_subdirectory(query)
add_subdirectory(scale)
