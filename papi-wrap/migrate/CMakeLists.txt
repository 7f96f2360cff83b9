# Behind `pragmeter migrate`. It works on the text alone, so it needs no build flags and no LLVM.
add_library(pragmeter_migrate STATIC
  CScanner.cpp Collectors.cpp Diff.cpp FortranLines.cpp FortranScanner.cpp Migration.cpp
  Outline.cpp SourceFile.cpp Tokens.cpp Uses.cpp)
target_link_libraries(pragmeter_migrate PRIVATE pragmeter_fortran_text)
