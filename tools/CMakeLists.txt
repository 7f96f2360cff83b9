add_subdirectory(pragmeter)
