# pragmeter_instrument(target [option...])
#
# Measures the directives in the target's C, C++, Fortran and CUDA sources. The options are those of
# pragmeter-cc, which is put in front of the compiler.
include_guard(GLOBAL)
# Functions keep these policies, whatever the project asks for.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(_pragmeter_import prefix)
  if(TARGET Pragmeter::runtime)
    return()
  endif()
  set_property(GLOBAL PROPERTY PRAGMETER_PREFIX "${prefix}")
  add_executable(Pragmeter::pragmeter IMPORTED GLOBAL)
  set_property(TARGET Pragmeter::pragmeter PROPERTY IMPORTED_LOCATION "${prefix}/bin/pragmeter")

  # As flags among the libraries: these reach the users of a static library under any policy, and
  # the linker itself chooses between the shared and the static runtime.
  set(link "-L\"${prefix}/lib\"" -Wl,--push-state,--no-as-needed,-lpragmeter,--pop-state
           "-Wl,-rpath,\"${prefix}/lib\"")
  add_library(Pragmeter::runtime INTERFACE IMPORTED GLOBAL)
  set_target_properties(Pragmeter::runtime PROPERTIES
    INTERFACE_COMPILE_DEFINITIONS __PRAGMETER__=1
    INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include"
    INTERFACE_LINK_LIBRARIES "${link}")
endfunction()

# Resolves an alias, and refuses a target that cannot be instrumented.
function(_pragmeter_own_target result target)
  set(call "pragmeter_instrument(${target})")
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "${call}: there is no such target; call this after add_executable or "
                        "add_library, with the target first and any options after it")
  endif()
  get_property(aliased TARGET "${target}" PROPERTY ALIASED_TARGET)
  if(aliased)
    set(target "${aliased}")
  endif()
  get_property(type TARGET "${target}" PROPERTY TYPE)
  get_property(imported TARGET "${target}" PROPERTY IMPORTED)
  if(imported OR NOT type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE|OBJECT)_LIBRARY)$")
    message(FATAL_ERROR "${call}: this project compiles nothing for that target; instrument the "
                        "targets that use it")
  endif()
  get_property(again TARGET "${target}" PROPERTY PRAGMETER_LAUNCHER SET)
  if(again)
    message(FATAL_ERROR "${call}: the target is instrumented already; give all options in one call")
  endif()
  set(${result} "${target}" PARENT_SCOPE)
endfunction()

# Gives pragmeter-cc with its options, and a digest of all that they stand for.
function(_pragmeter_launcher result digest target)
  get_property(prefix GLOBAL PROPERTY PRAGMETER_PREFIX)
  set(program "${prefix}/bin/pragmeter-cc")
  set(options "")
  set(filters "")
  foreach(option IN LISTS ARGN)
    if(NOT option MATCHES "^--" OR option MATCHES "^--(help|version)$")
      message(FATAL_ERROR "pragmeter_instrument(${target}): '${option}' is no option; it takes one "
                          "target, and then options of pragmeter-cc such as --work")
    elseif(option MATCHES "^--filter=(.+)")
      get_filename_component(filter "${CMAKE_MATCH_1}" ABSOLUTE)
      set(option "--filter=${filter}")
      if(EXISTS "${filter}")
        file(READ "${filter}" rules)
        string(APPEND filters "${rules}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${filter}")
      endif()
    endif()
    list(APPEND options "${option}")
  endforeach()

  # As a subproject, it is not built yet.
  if(options AND EXISTS "${program}")
    execute_process(COMMAND "${program}" ${options} "${CMAKE_COMMAND}" --version
                    RESULT_VARIABLE failed ERROR_VARIABLE problem OUTPUT_QUIET)
    if(failed)
      message(FATAL_ERROR "pragmeter_instrument(${target}): ${problem}")
    endif()
  endif()
  string(SHA1 hash "${options}${filters}")
  string(SUBSTRING "${hash}" 0 8 hash)
  set(${result} "${program}" ${options} PARENT_SCOPE)
  set(${digest} "${hash}" PARENT_SCOPE)
endfunction()

function(_pragmeter_launch_compilers target)
  get_property(launcher TARGET "${target}" PROPERTY PRAGMETER_LAUNCHER)
  get_property(directory TARGET "${target}" PROPERTY SOURCE_DIR)
  get_directory_property(fortran DIRECTORY "${directory}" DEFINITION CMAKE_Fortran_COMPILER_ID)
  # Ninja has Fortran preprocessed apart, where Flang would drop the directives. Only this property
  # reaches that step, and it serves every language.
  if(CMAKE_GENERATOR MATCHES "Ninja" AND fortran STREQUAL "LLVMFlang")
    list(JOIN launcher "\" \"" words)
    set_property(TARGET "${target}" PROPERTY RULE_LAUNCH_COMPILE "\"${words}\"")
    return()
  endif()
  foreach(language IN ITEMS C CXX CUDA Fortran)
    get_property(words TARGET "${target}" PROPERTY ${language}_COMPILER_LAUNCHER)
    # A cache or distributor must see the real compiler and the rewritten source.
    set(inner "")
    if(words MATCHES "(^|[/;])(s?ccache|distcc|icecc)$")
      list(POP_BACK words inner)
    endif()
    set_property(TARGET "${target}" PROPERTY ${language}_COMPILER_LAUNCHER ${words} ${launcher} ${inner})
  endforeach()
endfunction()

# Whether the target links the runtime, itself or through its libraries.
function(_pragmeter_links_runtime result target)
  set(pending "${target}")
  set(seen "")
  while(NOT pending STREQUAL "" AND NOT "Pragmeter::runtime" IN_LIST seen)
    list(POP_FRONT pending next)
    if(TARGET "${next}" AND NOT next IN_LIST seen)
      list(APPEND seen "${next}")
      get_property(own TARGET "${next}" PROPERTY LINK_LIBRARIES)
      get_property(passed TARGET "${next}" PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND pending ${own} ${passed})
    endif()
  endwhile()
  set(${result} OFF PARENT_SCOPE)
  if("Pragmeter::runtime" IN_LIST seen)
    set(${result} ON PARENT_SCOPE)
  endif()
endfunction()

# pragmeter-cc then says if an unmeasured target's copy of an inline function displaces ours.
function(_pragmeter_launch_linkers directory)
  get_property(prefix GLOBAL PROPERTY PRAGMETER_PREFIX)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(type TARGET "${target}" PROPERTY TYPE)
    if(type MATCHES "^(EXECUTABLE|(SHARED|MODULE)_LIBRARY)$")
      _pragmeter_links_runtime(links "${target}")
      if(links)
        set_property(TARGET "${target}" APPEND PROPERTY CXX_LINKER_LAUNCHER "${prefix}/bin/pragmeter-cc")
      endif()
    endif()
  endforeach()
  get_property(inner DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(each IN LISTS inner)
    _pragmeter_launch_linkers("${each}")
  endforeach()
endfunction()

function(pragmeter_instrument target)
  _pragmeter_own_target(target "${target}")
  _pragmeter_launcher(launcher digest "${target}" ${ARGN})
  set_property(TARGET "${target}" PROPERTY PRAGMETER_LAUNCHER "${launcher}")
  # At the end, so that a launcher or language that the project sets later is taken into account.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                            CALL _pragmeter_launch_compilers [[${target}]])")
  get_property(deferred GLOBAL PROPERTY PRAGMETER_LAUNCHES_LINKERS)
  if(NOT deferred)
    set_property(GLOBAL PROPERTY PRAGMETER_LAUNCHES_LINKERS ON)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _pragmeter_launch_linkers "${CMAKE_SOURCE_DIR}")
  endif()
  # Makefiles rebuild when a definition changes, but not when a launcher does.
  target_compile_definitions("${target}" PRIVATE "__PRAGMETER_OPTIONS__=0x${digest}")

  # target_link_libraries would forbid the project either its plain or its keyword form.
  set_property(TARGET "${target}" APPEND PROPERTY LINK_LIBRARIES Pragmeter::runtime)
  get_property(type TARGET "${target}" PROPERTY TYPE)
  if(type MATCHES "^(STATIC|OBJECT|SHARED)_LIBRARY$")
    set_property(TARGET "${target}" APPEND PROPERTY INTERFACE_LINK_LIBRARIES
                 "$<LINK_ONLY:Pragmeter::runtime>")
  endif()
endfunction()

cmake_policy(POP)
