# A user's project in LANGUAGE: a program, and a static library that holds the directives.
cmake_minimum_required(VERSION 3.21)
project(User ${LANGUAGE})

if(SOURCE)
  add_subdirectory(${SOURCE} pragmeter)
else()
  find_package(Pragmeter 0.1 REQUIRED)
endif()

set(suffix_C c)
set(suffix_CXX cpp)
set(suffix_CUDA cu)
set(suffix_Fortran F90)
set(suffix ${suffix_${LANGUAGE}})

add_library(solver STATIC solver.${suffix})
add_executable(program main.${suffix})
target_link_libraries(program solver)
pragmeter_instrument(solver ${OPTIONS})
set_target_properties(solver program PROPERTIES CUDA_SEPARABLE_COMPILATION ON)

if(OPENMP)
  find_package(OpenMP REQUIRED)
  target_link_libraries(solver PRIVATE OpenMP::OpenMP_${LANGUAGE})
endif()
install(TARGETS program)
