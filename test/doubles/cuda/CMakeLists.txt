# Doubles of libcuda, libcudart and libcupti. Control.h says what they do.

function(cuda_double name version)
  add_library(${name}_double SHARED EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(${name}_double PROPERTIES OUTPUT_NAME ${name} SOVERSION ${version})
  target_link_libraries(${name}_double PRIVATE pragmeter_cuda_headers Threads::Threads)
  target_link_options(${name}_double PRIVATE LINKER:-z,defs,-Bsymbolic)
  add_dependencies(cuda-doubles ${name}_double)
endfunction()

add_custom_target(cuda-doubles)
add_dependencies(test-tools cuda-doubles)

cuda_double(cuda 1 Driver.cpp DriverLaunches.cpp Graphs.cpp Machine.cpp Options.cpp)
cuda_double(cudart ${CUDAToolkit_VERSION_MAJOR} Runtime.cpp RuntimeLaunches.cpp)
cuda_double(cupti ${CUDAToolkit_VERSION_MAJOR} Activity.cpp Buffers.cpp Callbacks.cpp Profiler.cpp
            RealCupti.cpp)
target_link_libraries(cuda_double PRIVATE ${CMAKE_DL_LIBS})
target_link_libraries(cudart_double PRIVATE cuda_double)
target_link_libraries(cupti_double PRIVATE cuda_double ${CMAKE_DL_LIBS})
cmake_path(GET CUPTI_LIBRARY PARENT_PATH cupti_directory)
target_compile_definitions(cupti_double PRIVATE REAL_CUPTI="${CUPTI_LIBRARY}"
                           REAL_CUPTI_DIRECTORY="${cupti_directory}")
# NVIDIA's versions each symbol with its soname, and so must a stand-in for LD_LIBRARY_PATH.
target_link_options(cudart_double PRIVATE LINKER:--default-symver)

# Like NVIDIA's, it needs neither libcudart nor libcuda to be loaded.
cuda_double(cublas ${CUDAToolkit_VERSION_MAJOR} Blas.cpp)
target_link_libraries(cublas_double PRIVATE ${CMAKE_DL_LIBS})
target_link_options(cublas_double PRIVATE LINKER:--default-symver)

cuda_double(ncu 1 Ncu.cpp)
target_link_libraries(ncu_double PRIVATE cuda_double)
configure_file(ncu.sh bin/ncu COPYONLY)

# The run path of a program does not serve the dlopen calls of its libraries. So the object makes
# the program itself load all three, even when it is linked with --as-needed.
add_library(cuda_double_anchor OBJECT EXCLUDE_FROM_ALL Anchor.c)
add_dependencies(cuda-doubles cuda_double_anchor)
file(GENERATE OUTPUT libcudadoubles.so CONTENT "INPUT($<TARGET_OBJECTS:cuda_double_anchor>
  $<TARGET_FILE:cudart_double> $<TARGET_FILE:cupti_double> $<TARGET_FILE:cuda_double>)\n")
