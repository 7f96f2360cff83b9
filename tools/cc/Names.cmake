# The links by whose names pragmeter-cc knows which compiler to run.

set(compilers gcc g++ gfortran clang clang++ flang nvcc c++ CC ftn
              mpicc mpicxx mpic++ mpiCC mpif77 mpif90 mpifort)
foreach(release IN LISTS PRAGMETER_CLANG_MAJOR PRAGMETER_OTHER_CLANGS)
  list(APPEND compilers clang-${release} clang++-${release})
endforeach()
list(APPEND compilers flang-${PRAGMETER_CLANG_MAJOR})

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
foreach(compiler IN LISTS compilers)
  file(CREATE_LINK pragmeter-cc ${PROJECT_BINARY_DIR}/bin/pragmeter-${compiler} SYMBOLIC)
endforeach()

# The wrappers of the module pragmeter-auto. Each has a directory of its own, so that the module can
# leave out those whose compiler is absent.
list(APPEND compilers cc f77 f95 flang-new)
foreach(release RANGE 14 ${PRAGMETER_CLANG_MAJOR})
  list(APPEND compilers clang-${release} clang++-${release})
endforeach()
foreach(release RANGE 8 16)
  list(APPEND compilers gcc-${release} g++-${release} gfortran-${release})
endforeach()
foreach(compiler IN LISTS compilers)
  set(directory ${PROJECT_BINARY_DIR}/libexec/pragmeter/auto/${compiler})
  file(MAKE_DIRECTORY ${directory})
  file(CREATE_LINK ../../../../bin/pragmeter-cc ${directory}/${compiler} SYMBOLIC)
endforeach()
