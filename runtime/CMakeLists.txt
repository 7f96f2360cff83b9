function(pragmeter_runtime_options target)
  set_target_properties(${target} PROPERTIES
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections -fno-plt)
  target_link_libraries(${target} PRIVATE pragmeter_runtime_headers)
endfunction()

function(pragmeter_runtime_part name)
  add_library(pragmeter_${name} OBJECT ${ARGN})
  pragmeter_runtime_options(pragmeter_${name})
endfunction()

# For code that runs once or rarely, and mostly puts text together.
function(pragmeter_optimise_for_size)
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-Os>)
endfunction()

# Links it to need only the C library: loading libstdc++ would double a small program's start-up.
function(pragmeter_runtime_binary target)
  pragmeter_runtime_options(${target})
  target_link_libraries(${target} PRIVATE pragmeter_wrapped_calls pragmeter_build_id)
  target_link_options(${target} PRIVATE
    -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL,--gc-sections,--as-needed
    LINKER:--wrap=malloc,--wrap=realloc,--wrap=free,--wrap=ceil
    LINKER:--wrap=__libc_single_threaded,--wrap=_dl_find_object
    # The static libraries call into it, and come too late for --as-needed to see that.
    LINKER:--push-state,--no-as-needed,$<TARGET_FILE:pthread_stub>,--pop-state)
  pragmeter_link_for_old_glibc(${target})
endfunction()

function(pragmeter_runtime_library target exports)
  pragmeter_runtime_binary(${target})
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${exports})
  # Data outlives the dlclose of whatever loaded us, and no region pays for lazy binding.
  target_link_options(${target} PRIVATE
                      LINKER:--version-script,${exports} LINKER:-z,nodelete,-z,now,-z,defs)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${exports})
endfunction()

# lib/pragmeter/NAME.so, in the target pragmeter_NAME_module; see system/Module.h.
function(pragmeter_runtime_module name)
  add_library(pragmeter_${name}_module MODULE ${ARGN})
  pragmeter_runtime_library(pragmeter_${name}_module module.map)
  set_target_properties(pragmeter_${name}_module PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter
    INSTALL_RPATH $ORIGIN/.. BUILD_WITH_INSTALL_RPATH ON)
endfunction()

# Copies a library's one object to where a linker script names it, in the target NAME_file.
function(pragmeter_publish_object name path)
  add_custom_command(OUTPUT ${path} COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:${name}> ${path}
                     DEPENDS ${name} $<TARGET_OBJECTS:${name}>)
  add_custom_target(${name}_file DEPENDS ${path})
endfunction()

add_library(pragmeter_runtime_headers INTERFACE)
target_compile_definitions(pragmeter_runtime_headers INTERFACE __PRAGMETER__=1)

# omp-tools.h lies among Clang's own headers, which another compiler must not see first.
find_path(PRAGMETER_OMPT_INCLUDE_DIR omp-tools.h REQUIRED
          HINTS ${PRAGMETER_LLVM_LIB_DIR}/clang/${PRAGMETER_CLANG_MAJOR}/include)
configure_file(${PRAGMETER_OMPT_INCLUDE_DIR}/omp-tools.h generated/omp-tools.h COPYONLY)
target_include_directories(pragmeter_runtime_headers SYSTEM INTERFACE
                           ${CMAKE_CURRENT_BINARY_DIR}/generated)

if(PRAGMETER_HAS_PAPI)
  set(papi_sources Components.cpp EventSet.cpp Library.cpp LookUp.cpp Releases.cpp)
  # libpapi.so.7.0.0.0 has the soname libpapi.so.7.0.
  file(REAL_PATH ${PAPI_LIBRARY} papi_file)
  string(REGEX REPLACE "(\\.so\\.[0-9]+\\.[0-9]+).*" "\\1" papi_file ${papi_file})
  cmake_path(GET papi_file FILENAME papi_soname)
  configure_file(counters/papi/FoundPapi.h.in generated/FoundPapi.h @ONLY)
else()
  set(papi_sources NoPapi.cpp)
endif()
list(TRANSFORM papi_sources PREPEND counters/papi/)

# What knows nothing of regions. The `pragmeter` command shares this.
set(counter_sources
  counters/Counters.cpp counters/PerfSource.cpp counters/Plan.cpp counters/SystemSource.cpp
  counters/Trial.cpp
  system/Clock.cpp system/Environment.cpp system/Files.cpp system/LoadedFiles.cpp system/Machine.cpp
  ${papi_sources})

# A thread may be cancelled at any instruction of these. With no tables for exceptions, unwinding
# passes through them; with any, it would end in std::terminate.
set(unwindable_sources
  entry/BeginEnd.cpp fortran/BeginEnd.cpp mpi/Host.cpp
  entry/FastPath.cpp entry/SlowPath.cpp fortran/EntryPoints.cpp fortran/Site.cpp
  threads/CountedWork.cpp threads/Detours.cpp threads/Sampler.cpp threads/Stack.cpp threads/Teams.cpp
  threads/ThreadCounters.cpp threads/ThreadState.cpp threads/Tracing.cpp threads/RingLink.cpp
  threads/InlineCache.cpp
  system/Signals.cpp)
set_source_files_properties(${unwindable_sources} entry/Switches.cpp system/Handover.cpp PROPERTIES
                            COMPILE_OPTIONS "-fno-exceptions;-fasynchronous-unwind-tables")

# From a board to a profile. The keeper does that, and so does a program that has none.
set(snapshot_sources
  system/Accounts.cpp
  memory/Bulletin.cpp memory/Shared.cpp memory/View.cpp
  process/Family.cpp process/Incidents.cpp process/Launcher.cpp process/Postings.cpp
  process/Process.cpp process/Spawn.cpp
  tree/Estimates.cpp tree/Instances.cpp threads/SampledTicks.cpp reporter/BareReport.cpp
  snapshot/Helpers.cpp snapshot/MessageFigures.cpp snapshot/Output.cpp snapshot/Rows.cpp
  snapshot/Snapshot.cpp snapshot/Subject.cpp snapshot/Timeline.cpp snapshot/UsageWatch.cpp
  system/Handover.cpp)

# In the measured program alone.
set(core_sources
  system/OwnStack.cpp memory/Arena.cpp process/Settings.cpp
  tree/CallTree.cpp tree/SiteFilter.cpp tree/Sites.cpp
  threads/Calibration.cpp threads/SharedCounters.cpp threads/Threads.cpp
  snapshot/OwnFigures.cpp snapshot/Pooling.cpp
  entry/NamedRegions.cpp entry/Names.cpp entry/PublicCalls.cpp entry/RegionCosts.cpp
  connect/Connect.cpp connect/Kokkos.cpp preload/Program.cpp mpi/Notice.cpp
  lifecycle/Features.cpp lifecycle/LifeCycle.cpp
  device/Collect.cpp device/Cuda.cpp device/History.cpp device/Ledger.cpp device/Poster.cpp
  device/Source.cpp device/Spans.cpp device/Timelines.cpp device/Track.cpp device/Watch.cpp
  device/offload/Offload.cpp device/sync/Gpu.cpp
  ${unwindable_sources}
  openmp/Ompt.cpp openmp/Visibility.cpp
  ../support/Filter.cpp)

# In the keeper alone, and so in a static program, which is its own.
set(keeper_sources
  observe/CodeMap.cpp observe/Companion.cpp observe/Loops.cpp observe/Observer.cpp
  observe/Permission.cpp observe/Porter.cpp observe/Reconcile.cpp observe/Ring.cpp
  observe/SampledProcess.cpp observe/SampledThread.cpp observe/Symbols.cpp observe/Tally.cpp
  observe/TreeCopy.cpp
  keeper/Keeper.cpp keeper/KeptProcess.cpp keeper/Outcome.cpp keeper/Streams.cpp keeper/Waiter.cpp
  reporter/Linked.cpp)

pragmeter_optimise_for_size(
  counters/Plan.cpp counters/Trial.cpp counters/papi/Components.cpp counters/papi/LookUp.cpp
  process/Incidents.cpp process/Launcher.cpp process/Settings.cpp system/Environment.cpp
  snapshot/MessageFigures.cpp snapshot/Output.cpp snapshot/Snapshot.cpp snapshot/UsageWatch.cpp
  device/Collect.cpp reporter/BareReport.cpp system/Files.cpp tree/Instances.cpp ../support/Filter.cpp)

set(sources ${counter_sources} ${snapshot_sources} ${core_sources} system/Loader.cpp
            reporter/Loaded.cpp device/cuda/NoCupti.cpp connect/NoNvtx.cpp)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(PRAGMETER_RUNTIME_SOURCES ${sources} CACHE INTERNAL
    "For builds under a sanitizer, which also link pragmeter_build_id")

pragmeter_runtime_part(counter_objects ${counter_sources})
pragmeter_runtime_part(snapshot_objects ${snapshot_sources})
pragmeter_runtime_part(core_objects ${core_sources})
pragmeter_runtime_part(keeper_objects ${keeper_sources})
pragmeter_runtime_part(loader_objects system/Loader.cpp)
pragmeter_runtime_part(wrapped_calls system/WrappedCalls.cpp)
pragmeter_runtime_part(gomp_forwarders openmp/GompForwarders.cpp)

add_subdirectory(system/glibc)
add_subdirectory(device/cuda)
add_subdirectory(connect)

# The library's side of each interface to the keeper and the modules is in these.
set(parts pragmeter_snapshot_objects pragmeter_core_objects pragmeter_cupti_objects)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_custom_command(OUTPUT generated/BuildId.cpp
  COMMAND ${CMAKE_COMMAND} -Doutput=generated/BuildId.cpp "-Dobjects=${objects}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/system/BuildId.cmake
  DEPENDS ${parts} ${objects} system/BuildId.cmake VERBATIM)
pragmeter_runtime_part(build_id ${CMAKE_CURRENT_BINARY_DIR}/generated/BuildId.cpp)

add_library(pragmeter_counters STATIC)
target_link_libraries(pragmeter_counters PRIVATE
                      pragmeter_counter_objects pragmeter_loader_objects Threads::Threads ${CMAKE_DL_LIBS})

add_library(pragmeter_shared SHARED entry/Switches.cpp openmp/Gomp.cpp openmp/GompLibrary.cpp
            reporter/Loaded.cpp)
target_link_libraries(pragmeter_shared PRIVATE
  pragmeter_core_objects pragmeter_snapshot_objects pragmeter_counter_objects pragmeter_loader_objects
  pragmeter_gomp_forwarders pragmeter_cupti_objects pragmeter_cupti_library_objects
  pragmeter_nvtx_objects pragmeter_profile)
pragmeter_runtime_library(pragmeter_shared libpragmeter.map)
# Named by hand, because libpragmeter.so is a linker script and not the usual link.
set_target_properties(pragmeter_shared PROPERTIES
  OUTPUT_NAME pragmeter SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR})

add_subdirectory(preload)
add_subdirectory(mpi/layer)

add_executable(pragmeter_keeper keeper/Main.cpp)
target_link_libraries(pragmeter_keeper PRIVATE
  pragmeter_keeper_objects pragmeter_snapshot_objects pragmeter_counter_objects pragmeter_loader_objects
  pragmeter_profile)
pragmeter_runtime_binary(pragmeter_keeper)
set_target_properties(pragmeter_keeper PROPERTIES
  OUTPUT_NAME keeper RUNTIME_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter)

pragmeter_runtime_module(report reporter/Module.cpp)
target_link_libraries(pragmeter_report_module PRIVATE pragmeter_profile)
# The library takes neither from another build.
add_dependencies(pragmeter_shared pragmeter_keeper pragmeter_report_module)

add_library(pragmeter_static STATIC system/LoaderStatic.cpp lifecycle/Static.cpp
            device/cuda/NoCupti.cpp connect/NoNvtx.cpp
            $<TARGET_OBJECTS:pragmeter_profile>)
pragmeter_runtime_options(pragmeter_static)
target_link_libraries(pragmeter_static PRIVATE
  pragmeter_core_objects pragmeter_snapshot_objects pragmeter_keeper_objects pragmeter_counter_objects
  pragmeter_build_id)
set_target_properties(pragmeter_static PROPERTIES
  OUTPUT_NAME pragmeter-static ARCHIVE_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR})
# What --wrap does for the shared library.
add_custom_command(TARGET pragmeter_static POST_BUILD COMMAND ${CMAKE_OBJCOPY}
  --redefine-sym __libc_single_threaded=__wrap___libc_single_threaded
  --redefine-sym __real___libc_single_threaded=__libc_single_threaded $<TARGET_FILE:pragmeter_static>)

pragmeter_publish_object(pragmeter_gomp_forwarders ${PRAGMETER_LIB_DIR}/pragmeter-gomp.o)
configure_file(libpragmeter.so.in ${PRAGMETER_LIB_DIR}/libpragmeter.so COPYONLY)
configure_file(libpragmeter.a.in ${PRAGMETER_LIB_DIR}/libpragmeter.a COPYONLY)
foreach(header abi.h annotate.h pragmeter.h pragmeter.F90)
  configure_file(include/pragmeter/${header} ${PRAGMETER_INCLUDE_DIR}/pragmeter/${header} COPYONLY)
endforeach()

add_custom_target(pragmeter_runtime ALL)
add_dependencies(pragmeter_runtime pragmeter_shared pragmeter_keeper pragmeter_static
                 pragmeter_connect pragmeter_mpi pragmeter_preload pragmeter_gomp_forwarders_file)
if(PRAGMETER_HAS_CUDA)
  add_dependencies(pragmeter_runtime pragmeter_cuda_module)
endif()
