find_path(HWLOC_INCLUDE_DIR hwloc.h REQUIRED)
find_library(HWLOC_LIBRARY hwloc REQUIRED)

add_library(pragmeter_peaks STATIC Kernels.cpp Measure.cpp Topology.cpp)
target_include_directories(pragmeter_peaks SYSTEM PRIVATE ${HWLOC_INCLUDE_DIR})
target_link_libraries(pragmeter_peaks PUBLIC pragmeter_runs PRIVATE ${HWLOC_LIBRARY} Threads::Threads)
# Whatever the build type, or the ceilings would be the compiler's.
set_source_files_properties(Kernels.cpp Measure.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ffp-contract=fast")
