set(CMAKE_CXX_VISIBILITY_PRESET hidden)

add_library(pragmeter_directive STATIC directive/AutoOptions.cpp directive/Directive.cpp directive/SiteIdentity.cpp)
target_link_libraries(pragmeter_directive PUBLIC pragmeter_filter pragmeter_llvm_headers)

# Clang's headers dominate the build time, and would be parsed again for every file.
add_library(pragmeter_sites STATIC
  sites/Automatic.cpp sites/Binding.cpp sites/Candidates.cpp sites/Carrier.cpp sites/Clauses.cpp
  sites/Constructs.cpp sites/Cues.cpp sites/Heads.cpp
  sites/Inlining.cpp sites/Jumps.cpp sites/Loops.cpp sites/Selection.cpp
  sites/Naming.cpp sites/Neighbours.cpp sites/Nesting.cpp sites/Outline.cpp sites/PragmaReader.cpp sites/Pragmas.cpp
  sites/Precompiled.cpp sites/Results.cpp sites/SiteFinder.cpp sites/Tokens.cpp)
target_link_libraries(pragmeter_sites PUBLIC pragmeter_directive)
target_precompile_headers(pragmeter_sites PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/ExprCXX.h> <clang/AST/StmtOpenMP.h>
  <clang/Lex/Preprocessor.h>)

add_library(pragmeter_precision STATIC precision/Promotions.cpp)
target_link_libraries(pragmeter_precision PUBLIC pragmeter_llvm_headers)
target_precompile_headers(pragmeter_precision REUSE_FROM pragmeter_sites)

add_library(pragmeter_work STATIC
  work/Callees.cpp work/Cost.cpp work/Counting.cpp work/Findings.cpp work/Lanes.cpp work/Pass.cpp
  work/Runs.cpp work/Runtime.cpp)
target_link_libraries(pragmeter_work PUBLIC pragmeter_llvm_headers)
target_precompile_headers(pragmeter_work PRIVATE
  <llvm/Analysis/LoopInfo.h> <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/PassManager.h>)

add_library(pragmeter_work_plugin MODULE work/PassPlugin.cpp)
target_link_libraries(pragmeter_work_plugin PRIVATE pragmeter_work)
set_target_properties(pragmeter_work_plugin PROPERTIES
  PREFIX "" OUTPUT_NAME work-${PRAGMETER_CLANG_MAJOR} LIBRARY_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter)

add_library(pragmeter_plugin MODULE
  insert/Builder.cpp insert/Inserter.cpp insert/Plugin.cpp insert/Probe.cpp insert/Reprint.cpp
  insert/PluginOptions.cpp insert/RuntimeInterface.cpp insert/Substitution.cpp insert/WorkCounter.cpp)
target_link_libraries(pragmeter_plugin PRIVATE pragmeter_precision pragmeter_sites pragmeter_work)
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
