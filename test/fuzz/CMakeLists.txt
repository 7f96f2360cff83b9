function(pragmeter_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "" "SOURCES;LIBRARIES")
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${fuzzer_SOURCES})
  target_link_libraries(fuzz-${name} PRIVATE ${fuzzer_LIBRARIES})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endfunction()

pragmeter_fuzzer(directive SOURCES Directive.cpp ../../rewrite/fortran/parse/Meter.cpp
                 LIBRARIES pragmeter_directive ${PRAGMETER_LLVM_LIBRARY})
pragmeter_fuzzer(expression SOURCES Expression.cpp ../../support/commands/Scanner.cpp
                 ../../support/commands/Expression.cpp ../../report/diff/Gate.cpp LIBRARIES pragmeter_profile)
pragmeter_fuzzer(filter SOURCES Filter.cpp LIBRARIES pragmeter_filter)
pragmeter_fuzzer(profile SOURCES Profile.cpp LIBRARIES pragmeter_json)
pragmeter_fuzzer(settings SOURCES Settings.cpp ../../runtime/process/Settings.cpp
                 LIBRARIES pragmeter_counters pragmeter_profile)
