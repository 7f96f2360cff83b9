# The CUDA back end. `pragmeter doctor` shares the part that loads CUPTI and plans metrics.
if(PRAGMETER_HAS_CUDA)
  pragmeter_runtime_part(cupti_library_objects
    library/Library.cpp library/MetricPlan.cpp library/Probe.cpp)
  # In the library: what notices CUDA, and what opens regions.
  pragmeter_runtime_part(cupti_objects CallRegions.cpp DriverHook.cpp Injection.cpp Tracer.cpp)
  pragmeter_runtime_module(cuda
    Buffers.cpp Calls.cpp Contexts.cpp Decoder.cpp Functions.cpp Graphs.cpp Module.cpp Origins.cpp
    RangeProfiler.cpp Replay.cpp Session.cpp
    library/ClockMap.cpp library/Occupancy.cpp library/Timestamps.cpp)
  target_link_libraries(pragmeter_cuda_module PRIVATE
                        pragmeter_cupti_library_objects pragmeter_counter_objects pragmeter_shared)
  target_link_options(pragmeter_cuda_module PRIVATE
                      LINKER:--wrap=__cxa_get_globals,--wrap=__cxa_get_globals_fast)
  pragmeter_optimise_for_size(DriverHook.cpp library/Library.cpp)
  add_library(pragmeter_gpu_diagnosis STATIC library/Diagnosis.cpp)
  foreach(target cupti_library_objects cupti_objects cuda_module gpu_diagnosis)
    target_link_libraries(pragmeter_${target} PRIVATE pragmeter_cuda_headers)
  endforeach()
  cmake_path(GET CUPTI_LIBRARY PARENT_PATH cupti_directory)
  target_compile_definitions(pragmeter_cupti_library_objects PRIVATE
                             PRAGMETER_CUPTI_DIRECTORY="${cupti_directory}")

  add_executable(pragmeter_probe_cupti library/ProbeProgram.c)
  set_target_properties(pragmeter_probe_cupti PROPERTIES
    OUTPUT_NAME probe-cupti RUNTIME_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter)
  pragmeter_link_for_old_glibc(pragmeter_probe_cupti)

  add_library(pragmeter_inject MODULE injected/Inject.c)
  add_library(pragmeter_notify MODULE injected/Notify.c)
  foreach(name inject notify)
    set_target_properties(pragmeter_${name} PROPERTIES
      PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter
      C_VISIBILITY_PRESET hidden)
    pragmeter_link_for_old_glibc(pragmeter_${name})
  endforeach()
  target_compile_options(pragmeter_inject PRIVATE -O2 -foptimize-sibling-calls)
  target_link_options(pragmeter_inject PRIVATE LINKER:-z,nodelete,-z,now,-Bsymbolic)
  set_target_properties(pragmeter_inject PROPERTIES INSTALL_RPATH $ORIGIN/.. BUILD_WITH_INSTALL_RPATH ON)
else()
  add_library(pragmeter_cupti_library_objects INTERFACE)
  pragmeter_runtime_part(cupti_objects NoCupti.cpp)
  add_library(pragmeter_gpu_diagnosis STATIC library/NoDiagnosis.cpp)
endif()
target_link_libraries(pragmeter_gpu_diagnosis PRIVATE
                      pragmeter_cupti_library_objects pragmeter_counters)
