find_path(FLANG_INCLUDE_DIR flang/Parser/parsing.h HINTS ${PRAGMETER_LLVM_INCLUDE_DIR}
          NO_DEFAULT_PATH)
foreach(library IN ITEMS FortranParser FortranSupport LLVM)
  find_library(FLANG_${library} ${library} HINTS ${PRAGMETER_LLVM_LIB_DIR} NO_DEFAULT_PATH)
endforeach()
find_package(ZLIB QUIET)
if((PRAGMETER_WITH_FLANG OR NOT DEFINED PRAGMETER_WITH_FLANG) AND ZLIB_FOUND
   AND FLANG_INCLUDE_DIR AND FLANG_FortranParser AND FLANG_FortranSupport AND FLANG_LLVM)
  set(PRAGMETER_HAS_FORTRAN ON)
else()
  set(PRAGMETER_HAS_FORTRAN OFF)
endif()
add_feature_info(Fortran PRAGMETER_HAS_FORTRAN "directives in Fortran, on Flang's parser and zlib")
if(NOT PRAGMETER_HAS_FORTRAN)
  return()
endif()

add_executable(rewrite-fortran
  Arrays.cpp Callees.cpp Calls.cpp CallSites.cpp Counting.cpp Directives.cpp Folding.cpp
  Inlining.cpp Instrument.cpp Interfaces.cpp Jumps.cpp Main.cpp Nesting.cpp Print.cpp PureCalls.cpp
  Region.cpp Results.cpp Selection.cpp Unit.cpp
  names/Expressions.cpp names/ModuleFiles.cpp names/Scope.cpp names/Scopes.cpp
  parse/Declarations.cpp parse/Keywords.cpp parse/Meter.cpp parse/Parse.cpp)
set_target_properties(rewrite-fortran PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/pragmeter)
# Optimising the walk over the parse tree takes longer than it will ever save.
set_source_files_properties(parse/Parse.cpp PROPERTIES COMPILE_OPTIONS -O1)
if(CMAKE_CXX_BYTE_ORDER STREQUAL BIG_ENDIAN)
  target_compile_definitions(rewrite-fortran PRIVATE FLANG_BIG_ENDIAN=1)
else()
  target_compile_definitions(rewrite-fortran PRIVATE FLANG_LITTLE_ENDIAN=1)
endif()
target_link_libraries(rewrite-fortran PRIVATE
  pragmeter_fortran_text pragmeter_rewriter_arguments pragmeter_support ZLIB::ZLIB
  ${FLANG_FortranParser} ${FLANG_FortranSupport} ${FLANG_LLVM})
