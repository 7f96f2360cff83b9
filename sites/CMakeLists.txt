set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# For one release of Clang, in targets whose names end in `suffix`.
function(pragmeter_add_sites suffix)
  add_library(pragmeter_directive${suffix} STATIC
    directive/AutoOptions.cpp directive/BuildRecord.cpp directive/Directive.cpp
    directive/SiteIdentity.cpp directive/SourceDigests.cpp)
  target_link_libraries(pragmeter_directive${suffix} PUBLIC pragmeter_filter pragmeter_llvm_headers${suffix})

  # Clang's headers dominate the build time, and would be parsed again for every file.
  add_library(pragmeter_sites${suffix} STATIC
    SiteFinder.cpp
    bind/Automatic.cpp bind/Binding.cpp bind/Candidates.cpp bind/Clauses.cpp bind/Constructs.cpp
    bind/Folding.cpp bind/Inlining.cpp bind/Jumps.cpp bind/JumpTable.cpp bind/Loops.cpp bind/Naming.cpp
    bind/Nesting.cpp bind/OpenACC.cpp bind/Outline.cpp bind/Results.cpp bind/Selection.cpp
    bind/TailRecursion.cpp bind/Templates.cpp
    read/Carrier.cpp read/Heads.cpp read/Neighbours.cpp read/PragmaReader.cpp read/Pragmas.cpp
    read/Precompiled.cpp read/SiteTokens.cpp read/Tally.cpp read/Tokens.cpp)
  target_link_libraries(pragmeter_sites${suffix} PUBLIC pragmeter_directive${suffix})
  target_precompile_headers(pragmeter_sites${suffix} PRIVATE
    <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/ExprCXX.h> <clang/AST/StmtOpenMP.h>
    <clang/Lex/Preprocessor.h>)

  add_library(pragmeter_precision${suffix} STATIC precision/Promotions.cpp)
  target_link_libraries(pragmeter_precision${suffix} PUBLIC pragmeter_llvm_headers${suffix})
  target_precompile_headers(pragmeter_precision${suffix} REUSE_FROM pragmeter_sites${suffix})
endfunction()

pragmeter_add_sites("")
foreach(major IN LISTS PRAGMETER_OTHER_MAJORS)
  pragmeter_add_sites(_${major})
endforeach()
