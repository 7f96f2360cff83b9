# The collectors live in the runtime, beside the counters. libpapi_wrap only gives them their names.
pragmeter_runtime_part(collector_objects Collectors.cpp Print.cpp)
pragmeter_optimise_for_size(Print.cpp)
target_sources(pragmeter_shared PRIVATE $<TARGET_OBJECTS:pragmeter_collector_objects>)
target_sources(pragmeter_static PRIVATE $<TARGET_OBJECTS:pragmeter_collector_objects>)

set(parts ${PRAGMETER_LIB_DIR}/pragmeter)

# With no soname, programs record its full path, and so find it with no run path.
add_library(papi_wrap_shared SHARED PapiWrap.c $<TARGET_OBJECTS:pragmeter_gomp_forwarders>)
target_link_libraries(papi_wrap_shared PRIVATE pragmeter_shared)
target_link_options(papi_wrap_shared PRIVATE LINKER:--as-needed,-z,now)
set_target_properties(papi_wrap_shared PROPERTIES
  OUTPUT_NAME papi_wrap SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY ${parts} LINKER_LANGUAGE C
  NO_SONAME ON BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/..)

add_library(papi_wrap_static STATIC PapiWrap.c)
set_target_properties(papi_wrap_static PROPERTIES
  OUTPUT_NAME papi_wrap-static ARCHIVE_OUTPUT_DIRECTORY ${parts})

add_library(papi_wrap_anchor OBJECT Anchor.c)
pragmeter_publish_object(papi_wrap_anchor ${parts}/papi_wrap-anchor.o)

set(lib_dir ${PRAGMETER_LIB_DIR})
include(LinkerScripts.cmake)
configure_file(papi_wrap.h ${PRAGMETER_INCLUDE_DIR}/papi_wrap.h COPYONLY)

set(modules ${PRAGMETER_INCLUDE_DIR}/pragmeter/modules)
configure_file(m_papi_wrap.f90 ${modules}/m_papi_wrap.f90 COPYONLY)
add_custom_target(papi_wrap ALL)
add_dependencies(papi_wrap papi_wrap_shared papi_wrap_static papi_wrap_anchor_file pragmeter_runtime)

# A .mod file suits one compiler release only.
function(pragmeter_papi_wrap_module family compiler)
  set(version "")
  if(compiler)
    execute_process(COMMAND ${compiler} -dumpversion OUTPUT_VARIABLE version ERROR_QUIET)
  endif()
  string(REGEX MATCH "^[0-9]+" major "${version}")
  # Earlier releases pass no descriptor for a bind(C) string.
  if(major VERSION_LESS 12)
    set(major "")
  endif()
  add_feature_info("m_papi_wrap for ${family}" major "papi-wrap's Fortran module")
  if(NOT major)
    return()
  endif()
  set(directory ${modules}/${family}-${major})
  file(MAKE_DIRECTORY ${directory})
  add_custom_command(OUTPUT ${directory}/m_papi_wrap.mod
    COMMAND ${compiler} -fsyntax-only ../m_papi_wrap.f90
    # Compilers leave an unchanged module's date alone.
    COMMAND ${CMAKE_COMMAND} -E touch_nocreate m_papi_wrap.mod
    WORKING_DIRECTORY ${directory} DEPENDS ${modules}/m_papi_wrap.f90)
  add_custom_target(papi_wrap_${family} DEPENDS ${directory}/m_papi_wrap.mod)
  add_dependencies(papi_wrap papi_wrap_${family})
endfunction()

find_program(PRAGMETER_GFORTRAN gfortran)
pragmeter_papi_wrap_module(gfortran ${PRAGMETER_GFORTRAN})

set(flang "")
if(PRAGMETER_WITH_FLANG OR NOT DEFINED PRAGMETER_WITH_FLANG)
  find_program(PRAGMETER_FLANG NAMES flang-${PRAGMETER_CLANG_MAJOR} flang)
  set(flang ${PRAGMETER_FLANG})
endif()
pragmeter_papi_wrap_module(flang "${flang}")
