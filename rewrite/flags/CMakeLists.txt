# Turns a build's flags into the command with which Clang parses the same code.
add_library(pragmeter_parser_flags STATIC CudaFlags.cpp Flags.cpp)
target_compile_definitions(pragmeter_parser_flags PRIVATE
  PRAGMETER_LLVM_BIN_DIR="${PRAGMETER_LLVM_BIN_DIR}"
  PRAGMETER_CLANG_RESOURCE_DIR="${PRAGMETER_LLVM_LIB_DIR}/clang/${PRAGMETER_CLANG_MAJOR}")
target_link_libraries(pragmeter_parser_flags PRIVATE pragmeter_llvm_headers)
