# The part that reads signatures. Clang's headers stay out of the rest, which needs RTTI.
add_library(pragmeter_kernel_signature STATIC Parameters.cpp Signature.cpp)
target_link_libraries(pragmeter_kernel_signature PRIVATE
  pragmeter_llvm_headers pragmeter_parser_flags ${PRAGMETER_CLANG_LIBRARY} ${PRAGMETER_LLVM_LIBRARY})

# `pragmeter kernel` becomes this program.
add_executable(pragmeter-kernel
  BuildDirectory.cpp Cubins.cpp Experiment.cpp Main.cpp Nvrtc.cpp Options.cpp Plan.cpp
  Programs.cpp Ranges.cpp Settings.cpp Sources.cpp Summary.cpp Toolkit.cpp)
target_compile_definitions(pragmeter-kernel PRIVATE
  PRAGMETER_LLVM_BIN_DIR="${PRAGMETER_LLVM_BIN_DIR}" PRAGMETER_CLANG_MAJOR="${PRAGMETER_CLANG_MAJOR}")
target_link_libraries(pragmeter-kernel PRIVATE
  pragmeter_kernel_signature pragmeter_profile pragmeter_support CLI11::CLI11 ${CMAKE_DL_LIBS})

# The harness ships as source. It is compiled here only for the warnings.
set(harness calls.c compare.c data.c guards.c)
foreach(file IN LISTS harness ITEMS gpu.c harness.h)
  configure_file(harness/${file} ${PROJECT_BINARY_DIR}/share/pragmeter/harness/${file} COPYONLY)
endforeach()
list(TRANSFORM harness PREPEND harness/)
add_library(pragmeter_kernel_harness OBJECT ${harness})
if(PRAGMETER_HAS_CUDA)
  target_sources(pragmeter_kernel_harness PRIVATE harness/gpu.c)
  target_link_libraries(pragmeter_kernel_harness PRIVATE pragmeter_cuda_headers)
endif()
