if(PRAGMETER_HAS_CUDA)
  pragmeter_runtime_part(nvtx_objects Nvtx.cpp)
  target_link_libraries(pragmeter_nvtx_objects PRIVATE pragmeter_cuda_headers)
else()
  pragmeter_runtime_part(nvtx_objects NoNvtx.cpp)
endif()

add_library(pragmeter_connect MODULE Connector.c)
set_target_properties(pragmeter_connect PROPERTIES
  PREFIX "" OUTPUT_NAME connect LIBRARY_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter
  C_VISIBILITY_PRESET hidden)
pragmeter_link_for_old_glibc(pragmeter_connect)
