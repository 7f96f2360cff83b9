# For the tests of users' own projects. Each file finds the rest of Pragmeter from where it lies.
foreach(file IN ITEMS PragmeterRegression.cmake pragmeter_lit.py measure.sh regression-test.sh)
  configure_file(${file} ${PROJECT_BINARY_DIR}/share/pragmeter/${file} COPYONLY)
endforeach()
