# Analyses the hot loops' machine code for the keeper. Apart, so that nothing else needs LLVM.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  return()
endif()

# The program waits for it at its exit, and all of the shared LLVM takes 30 ms to load.
execute_process(COMMAND ${PRAGMETER_LLVM_CONFIG} --link-static --libfiles x86disassembler x86desc mca
                OUTPUT_VARIABLE llvm RESULT_VARIABLE lacks_static ERROR_QUIET)
separate_arguments(llvm UNIX_COMMAND "${llvm}")
if(lacks_static)
  set(llvm ${PRAGMETER_LLVM_LIBRARY})
endif()

add_library(pragmeter_analysis STATIC
  Analysis.cpp Core.cpp Extent.cpp Function.cpp Processor.cpp Rounds.cpp Streams.cpp)
target_link_libraries(pragmeter_analysis PUBLIC pragmeter_llvm_headers ${llvm} z)
target_link_options(pragmeter_analysis INTERFACE LINKER:--gc-sections,--as-needed)

add_executable(pragmeter_loops Main.cpp)
target_link_libraries(pragmeter_loops PRIVATE pragmeter_analysis pragmeter_binary pragmeter_peaks)
set_target_properties(pragmeter_loops PROPERTIES
  OUTPUT_NAME loops RUNTIME_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter)
