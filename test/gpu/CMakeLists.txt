# Tells scripts/pack-gpu-tests.sh what the runtime is made of. A GPU host need not have PAPI.
set(sources runtime/papi/NoPapi.cpp)
foreach(part core_objects counter_objects loader_objects cupti_objects cupti_library_objects profile)
  get_target_property(directory pragmeter_${part} SOURCE_DIR)
  get_target_property(files pragmeter_${part} SOURCES)
  foreach(file IN LISTS files)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${directory})
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(NOT file MATCHES "^runtime/papi/")
      list(APPEND sources ${file})
    endif()
  endforeach()
endforeach()
list(JOIN sources "\nsource " sources)

get_target_property(fmt_directory fmt::fmt-header-only INTERFACE_INCLUDE_DIRECTORIES)
list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_directory)
file(WRITE ${PROJECT_BINARY_DIR}/test/gpu-pack.txt "fmt ${fmt_directory}/fmt
ompt ${PRAGMETER_OMPT_INCLUDE_DIR}/omp-tools.h
cuda ${cuda_directory}
source ${sources}
")
