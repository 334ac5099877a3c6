add_unit_tests(base_tests SOURCES base_test.cpp LINK hipladder_common)

add_subdirectory(keys)
