add_subdirectory(migrate)
add_subdirectory(pragmeter)
add_subdirectory(rewrite/c)
