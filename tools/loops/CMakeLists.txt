# Analyses the hot loops' machine code for the keeper. Apart, so that nothing else needs LLVM.
add_executable(pragmeter_loops
  Analysis.cpp Core.cpp Extent.cpp Function.cpp Main.cpp Processor.cpp Rounds.cpp Streams.cpp)
target_link_libraries(pragmeter_loops PRIVATE
  pragmeter_binary pragmeter_peaks pragmeter_llvm_headers ${PRAGMETER_LLVM_LIBRARY})
set_target_properties(pragmeter_loops PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH ${PRAGMETER_LLVM_LIB_DIR}
  OUTPUT_NAME loops RUNTIME_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter)
