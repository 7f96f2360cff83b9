# Reading Fortran line by line needs no parser, so the launcher does it too.
add_library(pragmeter_fortran_text STATIC Dialect.cpp Disguise.cpp ExpandedFile.cpp Lines.cpp Parallel.cpp
  Statements.cpp)
target_link_libraries(pragmeter_fortran_text PUBLIC pragmeter_support)
