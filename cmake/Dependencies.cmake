# Finds what Pragmeter builds against. Optional parts show in the configure summary.

set(PRAGMETER_CLANG_MAJOR 22 CACHE STRING "The Clang release to build the plugin for")
find_program(PRAGMETER_LLVM_CONFIG NAMES llvm-config-${PRAGMETER_CLANG_MAJOR} llvm-config REQUIRED)

# llvm-config, because the CMake packages of distributions demand every LLVM tool installed.
function(pragmeter_ask_llvm variable question)
  execute_process(COMMAND ${PRAGMETER_LLVM_CONFIG} ${question} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()
pragmeter_ask_llvm(PRAGMETER_LLVM_VERSION --version)
pragmeter_ask_llvm(PRAGMETER_LLVM_BIN_DIR --bindir)
pragmeter_ask_llvm(PRAGMETER_LLVM_LIB_DIR --libdir)
pragmeter_ask_llvm(PRAGMETER_LLVM_INCLUDE_DIR --includedir)
pragmeter_ask_llvm(PRAGMETER_LLVM_HAS_RTTI --has-rtti)
if(NOT PRAGMETER_LLVM_VERSION MATCHES "^${PRAGMETER_CLANG_MAJOR}\\.")
  message(FATAL_ERROR "${PRAGMETER_LLVM_CONFIG} is LLVM ${PRAGMETER_LLVM_VERSION}; set "
                      "PRAGMETER_LLVM_CONFIG to the llvm-config of LLVM ${PRAGMETER_CLANG_MAJOR}")
endif()

# Headers only: the plugin takes its symbols from the compiler that loads it.
add_library(pragmeter_llvm_headers INTERFACE)
target_include_directories(pragmeter_llvm_headers SYSTEM INTERFACE ${PRAGMETER_LLVM_INCLUDE_DIR})
if(NOT PRAGMETER_LLVM_HAS_RTTI)
  target_compile_options(pragmeter_llvm_headers INTERFACE -fno-rtti)
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(CLI11 REQUIRED)

find_path(PAPI_INCLUDE_DIR papi.h)
find_library(PAPI_LIBRARY papi)
if(PAPI_INCLUDE_DIR AND PAPI_LIBRARY)
  set(PRAGMETER_HAS_PAPI ON)
else()
  set(PRAGMETER_HAS_PAPI OFF)
endif()
add_feature_info(PAPI PRAGMETER_HAS_PAPI "hardware and software event counters")
