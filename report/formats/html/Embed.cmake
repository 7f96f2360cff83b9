# embed_page(OUTPUT SCRIPT...) joins the files in page/ into a C++ string literal. It runs when
# CMake does, because the linters need the result and build nothing.
function(read_page_file name variable)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/page/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(embed_page output)
  set(script "")
  foreach(name IN LISTS ARGN)
    read_page_file(${name} module)
    # One file cannot hold several modules, so they share a scope, and their names must differ.
    string(REGEX REPLACE "\nimport [^;]*;" "" module "${module}")
    string(REPLACE "\nexport " "\n" module "${module}")
    string(APPEND script "${module}\n")
  endforeach()

  read_page_file(page.css style)
  read_page_file(page.html page)
  string(REPLACE "@STYLE@" "${style}" page "${page}")
  string(REPLACE "@SCRIPT@" "${script}" page "${page}")
  file(WRITE ${output}.new "R\"page(${page})page\"\n")
  configure_file(${output}.new ${output} COPYONLY) # Keeps its date if nothing changed.
endfunction()
