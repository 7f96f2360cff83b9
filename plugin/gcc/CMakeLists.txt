# A plugin suits only the gcc that it was built for, so pragmeter-cc builds this one from its source.

set(sources Callees.cpp Charge.cpp Copies.cpp Counting.cpp Findings.cpp Intrinsics.cpp Lanes.cpp
    Loops.cpp Names.cpp Operations.cpp Plugin.cpp Promotions.cpp Reasons.cpp Remarks.cpp Runs.cpp
    Runtime.cpp Strides.cpp Variables.cpp)

set(root ${PROJECT_SOURCE_DIR})
set(shipped ${PROJECT_BINARY_DIR}/share/pragmeter/gcc-plugin)
file(GLOB files RELATIVE ${root} CONFIGURE_DEPENDS *.cpp *.h ../work/*.h)
set(digests "")
foreach(file IN LISTS files ITEMS sites/precision/MathNames.h support/Matching.h
        support/StableHash.h
        runtime/include/pragmeter/abi.h runtime/include/pragmeter/work.h)
  string(REPLACE runtime/include/ "" copy ${file})
  configure_file(${root}/${file} ${shipped}/${copy} COPYONLY)
  file(SHA256 ${root}/${file} digest)
  string(APPEND digests ${digest})
endforeach()

# As one file, it reads GCC's headers once. The digest tells the plugins of two releases apart.
string(SHA256 digest ${digests})
list(TRANSFORM sources REPLACE ".+" "#include \"plugin/gcc/\\0\"\n" OUTPUT_VARIABLE includes)
string(JOIN "" includes "// ${digest}\n" ${includes})
file(CONFIGURE OUTPUT ${shipped}/Whole.cpp CONTENT ${includes})

# Built here only for the warnings and the linter.
if(PRAGMETER_TESTS)
  execute_process(COMMAND gcc -print-file-name=plugin OUTPUT_VARIABLE headers
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(EXISTS ${headers}/include/gcc-plugin.h)
    add_library(pragmeter_gcc_plugin OBJECT ${sources})
    target_include_directories(pragmeter_gcc_plugin SYSTEM PRIVATE ${headers}/include)
    target_compile_options(pragmeter_gcc_plugin PRIVATE -O0 -fno-rtti)
    set_target_properties(pragmeter_gcc_plugin PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS ON)
  endif()
endif()
