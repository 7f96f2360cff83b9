# pragmeter_add_regression_test(NAME name COMMAND program [argument...] BASELINE directory
#                               FAIL_IF gate... [METRICS name=expression...] [RUNS count] [FLAT])
#
# Adds a CTest test that measures the command, and holds it against the baseline's profiles with
# `pragmeter diff`. PRAGMETER_UPDATE_BASELINE=1 in ctest's environment records the baseline instead.
include_guard(GLOBAL)
# Functions keep these policies, whatever the project asks for.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(pragmeter_add_regression_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "FLAT" "NAME;BASELINE;RUNS" "COMMAND;FAIL_IF;METRICS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "pragmeter_add_regression_test does not take '${arg_UNPARSED_ARGUMENTS}'")
  endif()
  foreach(keyword IN ITEMS NAME COMMAND BASELINE FAIL_IF)
    if("${arg_${keyword}}" STREQUAL "")
      message(FATAL_ERROR "pragmeter_add_regression_test needs ${keyword}")
    endif()
  endforeach()
  if(NOT DEFINED arg_RUNS)
    set(arg_RUNS 1)
  elseif(NOT arg_RUNS MATCHES "^[1-9][0-9]*$")
    message(FATAL_ERROR "RUNS needs a number above 0, not '${arg_RUNS}'")
  endif()

  # A list would split the command's words at semicolons and drop the empty ones, so add_test gets
  # a quoted reference to each.
  set(arguments "")
  set(program "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE ${last})
    if("${ARGV${index}}" MATCHES "^(NAME|COMMAND|BASELINE|FAIL_IF|METRICS|RUNS|FLAT)$")
      set(section "${ARGV${index}}")
    elseif(section MATCHES "^COMMAND$" AND "${program}" STREQUAL "")
      set(program "${ARGV${index}}")
    elseif(section MATCHES "^COMMAND$")
      string(APPEND arguments " \"\${ARGV${index}}\"")
    endif()
  endforeach()
  if(TARGET "${program}")
    set(program "$<TARGET_FILE:${program}>")
  endif()
  list(TRANSFORM arg_FAIL_IF PREPEND "--fail-if=")
  list(TRANSFORM arg_METRICS PREPEND "--metric=")
  set(options ${arg_METRICS} ${arg_FAIL_IF})
  if(arg_FLAT)
    list(APPEND options --flat)
  endif()
  get_filename_component(baseline "${arg_BASELINE}" ABSOLUTE)
  cmake_language(EVAL CODE [[
  add_test(NAME "${arg_NAME}"
           COMMAND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/regression-test.sh" ${arg_RUNS} "${baseline}"
                   "${CMAKE_CURRENT_BINARY_DIR}/pragmeter-profiles/${arg_NAME}" ${options}
                   -- "${program}"
  ]] "${arguments})")
  set_tests_properties("${arg_NAME}" PROPERTIES LABELS pragmeter)
  # Several runs are for times, which other tests would disturb.
  if(arg_RUNS GREATER 1)
    set_tests_properties("${arg_NAME}" PROPERTIES RUN_SERIAL ON)
  endif()
endfunction()

cmake_policy(POP)
