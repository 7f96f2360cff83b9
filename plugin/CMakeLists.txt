set(CMAKE_CXX_VISIBILITY_PRESET hidden)

add_library(pragmeter_directive STATIC directive/Directive.cpp directive/SiteIdentity.cpp)
target_link_libraries(pragmeter_directive PUBLIC pragmeter_llvm_headers)

# Clang's headers dominate the build time, and would be parsed again for every file.
add_library(pragmeter_sites STATIC
  sites/Automatic.cpp sites/Binding.cpp sites/Candidates.cpp sites/Carrier.cpp sites/Clauses.cpp
  sites/Constructs.cpp sites/Cues.cpp sites/Heads.cpp
  sites/Jumps.cpp
  sites/Naming.cpp sites/Neighbours.cpp sites/Nesting.cpp sites/Outline.cpp sites/PragmaReader.cpp sites/Pragmas.cpp
  sites/Precompiled.cpp sites/Results.cpp sites/SiteFinder.cpp sites/Tokens.cpp)
target_link_libraries(pragmeter_sites PUBLIC pragmeter_directive)
target_precompile_headers(pragmeter_sites PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/ExprCXX.h> <clang/AST/StmtOpenMP.h>
  <clang/Lex/Preprocessor.h>)

add_library(pragmeter_plugin MODULE
  insert/Builder.cpp insert/Inserter.cpp insert/Plugin.cpp insert/Probe.cpp insert/Reprint.cpp
  insert/RuntimeInterface.cpp insert/Substitution.cpp)
target_link_libraries(pragmeter_plugin PRIVATE pragmeter_sites)
target_precompile_headers(pragmeter_plugin REUSE_FROM pragmeter_sites)
set_target_properties(pragmeter_plugin PROPERTIES
  PREFIX "" OUTPUT_NAME clang-${PRAGMETER_CLANG_MAJOR} DEFINE_SYMBOL ""
  LIBRARY_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter)

add_library(pragmeter_loader MODULE loader/Loader.cpp)
target_compile_definitions(pragmeter_loader PRIVATE PRAGMETER_CLANG_MAJOR="${PRAGMETER_CLANG_MAJOR}")
target_link_libraries(pragmeter_loader PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(pragmeter_loader pragmeter_plugin)
set_target_properties(pragmeter_loader PROPERTIES
  PREFIX "" OUTPUT_NAME plugin LIBRARY_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter)
