set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# Makes clang-MAJOR.so and work-MAJOR.so, from targets whose names end in `suffix`.
function(pragmeter_add_plugins major suffix)
  add_library(pragmeter_work${suffix} STATIC
    llvm/Callees.cpp llvm/Copies.cpp llvm/Cost.cpp llvm/Counting.cpp llvm/Expansion.cpp
    llvm/Findings.cpp llvm/Lanes.cpp llvm/Linkage.cpp llvm/Names.cpp llvm/Pass.cpp llvm/Remedies.cpp
    llvm/Runs.cpp llvm/Runtime.cpp llvm/Strides.cpp)
  target_link_libraries(pragmeter_work${suffix} PUBLIC pragmeter_llvm_headers${suffix})
  target_precompile_headers(pragmeter_work${suffix} PRIVATE
    <llvm/Analysis/LoopInfo.h> <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/PassManager.h>)

  add_library(pragmeter_work_plugin${suffix} MODULE llvm/PassPlugin.cpp)
  target_link_libraries(pragmeter_work_plugin${suffix} PRIVATE pragmeter_work${suffix})
  set_target_properties(pragmeter_work_plugin${suffix} PROPERTIES
    PREFIX "" OUTPUT_NAME work-${major} LIBRARY_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter)

  add_library(pragmeter_plugin${suffix} MODULE
    clang/ArrayNames.cpp clang/Builder.cpp clang/BuildFlags.cpp clang/Inserter.cpp clang/Plugin.cpp
    clang/Probe.cpp clang/Reprint.cpp clang/PluginOptions.cpp clang/RuntimeInterface.cpp
    clang/Substitution.cpp clang/WorkCounter.cpp)
  target_link_libraries(pragmeter_plugin${suffix} PRIVATE
    pragmeter_precision${suffix} pragmeter_sites${suffix} pragmeter_work${suffix})
  target_precompile_headers(pragmeter_plugin${suffix} REUSE_FROM pragmeter_sites${suffix})
  set_target_properties(pragmeter_plugin${suffix} PROPERTIES
    PREFIX "" OUTPUT_NAME clang-${major} DEFINE_SYMBOL ""
    LIBRARY_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter)
endfunction()

pragmeter_add_plugins(${PRAGMETER_CLANG_MAJOR} "")
foreach(major IN LISTS PRAGMETER_OTHER_MAJORS)
  pragmeter_add_plugins(${major} _${major})
endforeach()

# pragmeter-cc uses any plugin that it finds, and one that is no longer built would go stale.
file(GLOB plugins ${PRAGMETER_LIB_DIR}/pragmeter/clang-*.so ${PRAGMETER_LIB_DIR}/pragmeter/work-*.so)
foreach(plugin IN LISTS plugins)
  string(REGEX REPLACE ".*-(.*)\\.so$" "\\1" major ${plugin})
  if(NOT major EQUAL PRAGMETER_CLANG_MAJOR AND NOT major IN_LIST PRAGMETER_OTHER_MAJORS)
    file(REMOVE ${plugin})
  endif()
endforeach()

add_subdirectory(gcc)

add_library(pragmeter_loader MODULE loader/Loader.cpp)
target_compile_definitions(pragmeter_loader PRIVATE PRAGMETER_CLANG_MAJOR="${PRAGMETER_CLANG_MAJOR}")
target_link_libraries(pragmeter_loader PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(pragmeter_loader pragmeter_plugin)
set_target_properties(pragmeter_loader PROPERTIES
  PREFIX "" OUTPUT_NAME plugin LIBRARY_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter)
