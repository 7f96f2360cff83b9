add_subdirectory(migrate)
add_subdirectory(pragmeter)
