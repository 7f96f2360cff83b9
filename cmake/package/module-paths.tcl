# This file lies in PREFIX/share/modulefiles/NAME. The extra component makes Tcl follow a link
# to it.
set prefix [file normalize $ModulesCurrentModulefile/x]
foreach level {x version name modulefiles share} {
    set prefix [file dirname $prefix]
}

prepend-path PATH $prefix/bin
prepend-path MANPATH $prefix/share/man
# An empty entry stands for the system's pages, which setting MANPATH would hide.
append-path MANPATH {}
prepend-path CMAKE_PREFIX_PATH $prefix
prepend-path PKG_CONFIG_PATH $prefix/lib/pkgconfig
setenv PRAGMETER_ROOT $prefix
