add_unit_tests(verify_tests SOURCES verify_test.cpp LINK hipladder_verify)
