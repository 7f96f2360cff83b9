# `report --format=html`.
include(Embed.cmake)
# A script comes after those that it imports.
embed_page(${CMAKE_CURRENT_BINARY_DIR}/Page.inc
  format.js data.js dom.js selection.js address.js rows.js bars.js layout.js overview.js summary.js
  details.js tree.js icicle.js roofline.js balance.js partners.js account.js source.js main.js)

add_library(pragmeter_html STATIC Columns.cpp HtmlReport.cpp PageData.cpp Partners.cpp Sources.cpp)
target_include_directories(pragmeter_html PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(pragmeter_html PUBLIC pragmeter_explain pragmeter_support)
