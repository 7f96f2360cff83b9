find_library(PRAGMETER_CLANG_LIBRARY clang-cpp PATHS ${PRAGMETER_LLVM_LIB_DIR} NO_DEFAULT_PATH REQUIRED)
find_library(PRAGMETER_LLVM_LIBRARY LLVM PATHS ${PRAGMETER_LLVM_LIB_DIR} NO_DEFAULT_PATH REQUIRED)

add_executable(rewrite-c
  Anchors.cpp Check.cpp Extents.cpp Lambdas.cpp Layout.cpp Main.cpp Placement.cpp Planner.cpp
  Preprocessed.cpp Rewriter.cpp Snippets.cpp SourceRecorder.cpp Text.cpp Unwinding.cpp
  parse/Branches.cpp parse/Chevrons.cpp parse/LateParsing.cpp parse/Mender.cpp parse/Messages.cpp
  parse/OpenMPScreen.cpp parse/RealMacros.cpp parse/Respelling.cpp parse/Scanning.cpp
  parse/Skipped.cpp parse/StandIns.cpp)
target_link_libraries(rewrite-c PRIVATE
  pragmeter_parser_flags pragmeter_precision pragmeter_rewriter_arguments pragmeter_sites
  pragmeter_support fmt::fmt
  ${PRAGMETER_CLANG_LIBRARY} ${PRAGMETER_LLVM_LIBRARY})
set_target_properties(rewrite-c PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/pragmeter)
