cmake_minimum_required(VERSION 3.21)
project(Pragmeter VERSION 0.1.0 LANGUAGES NONE
        DESCRIPTION "Time and counters for the regions that a pragma marks")

if(NOT PROJECT_IS_TOP_LEVEL)
  include(cmake/Subproject.cmake)
  return()
endif()

if(NOT CMAKE_BUILD_TYPE) # Unoptimised, a region would cost several times as much.
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
endif()
enable_language(C CXX)

option(PRAGMETER_RUNTIME_ONLY "Build only what measured programs link; needs no LLVM library"
       ${CMAKE_CROSSCOMPILING})
option(PRAGMETER_WERROR "Treat warnings in Pragmeter's own code as errors" OFF)
option(PRAGMETER_TESTS "Configure the tests and benchmarks, which need GoogleTest" OFF)
option(PRAGMETER_FUZZ "Configure the fuzz targets; ./dev fuzz sets the flags that they need" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The build tree is laid out like an installed prefix, so everything works in place.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(PRAGMETER_LIB_DIR ${PROJECT_BINARY_DIR}/lib)
set(PRAGMETER_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)

add_compile_options(-Wall -Wextra $<$<BOOL:${PRAGMETER_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # These misfire on "text" + std::string, and on an empty std::optional in a temporary.
  add_compile_options(-Wno-restrict -Wno-array-bounds -Wno-stringop-overflow -Wno-maybe-uninitialized)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # On AArch64, pages of notes on how gcc 8 passed bit-fields. None crosses our ABI.
  add_compile_options(-Wno-psabi)
endif()
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/runtime/include)

include(FeatureSummary)
include(cmake/Dependencies.cmake)

add_subdirectory(profile)
add_subdirectory(support)
add_subdirectory(report)
add_subdirectory(runtime)
add_subdirectory(papi-wrap/library)
if(NOT PRAGMETER_RUNTIME_ONLY)
  add_subdirectory(profile/read)
  add_subdirectory(support/commands)
  add_subdirectory(sites)
  add_subdirectory(plugin)
  add_subdirectory(rewrite)
  add_subdirectory(papi-wrap/migrate)
  add_subdirectory(tools)
  configure_file(cmake/pragmeter.cfg.in pragmeter.cfg @ONLY)
endif()

if(PRAGMETER_TESTS AND PRAGMETER_RUNTIME_ONLY)
  enable_testing()
  add_subdirectory(test/unit/cross)
elseif(PRAGMETER_TESTS)
  add_subdirectory(test)
  add_subdirectory(bench)
endif()

include(cmake/Install.cmake)
feature_summary(WHAT ENABLED_FEATURES DISABLED_FEATURES)
