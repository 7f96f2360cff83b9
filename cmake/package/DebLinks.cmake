# Run by CPack on the staged files: makes the private prefix visible in /usr.

set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)
set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_INSTALL_PREFIX})

function(link original name)
  cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY ${usr} NORMALIZE)
  cmake_path(GET name PARENT_PATH directory)
  file(MAKE_DIRECTORY ${directory})
  file(RELATIVE_PATH relative ${directory} ${prefix}/${original})
  file(CREATE_LINK ${relative} ${name} SYMBOLIC)
endfunction()

file(GLOB files RELATIVE ${prefix} ${prefix}/bin/* ${prefix}/share/man/*/*)
foreach(file IN LISTS files ITEMS lib/cmake/Pragmeter share/doc/pragmeter)
  link(${file} ${file})
endforeach()
foreach(module IN ITEMS pragmeter pragmeter-auto)
  link(share/modulefiles/${module} share/modules/modulefiles/${module})
  link(share/modulefiles/${module} ../etc/lmod/modules/${module})
endforeach()
file(CREATE_LINK LICENSE ${prefix}/share/doc/pragmeter/copyright SYMBOLIC)

# pkg-config does not follow a link when it works out ${pcfiledir}.
foreach(name IN ITEMS pragmeter.pc pragmeter-runtime.pc)
  file(READ ${prefix}/lib/pkgconfig/${name} text)
  string(REPLACE [[${pcfiledir}/../..]] ${CPACK_INSTALL_PREFIX} text "${text}")
  file(WRITE ${usr}/lib/pkgconfig/${name} "${text}")
endforeach()
