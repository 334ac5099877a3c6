find_package(GTest)
if(NOT TARGET GTest::gmock)
  message(STATUS "The tests are left out: they need GoogleTest and GoogleMock")
  return()
endif()
include(GoogleTest)

add_custom_target(tests)

add_subdirectory(common)
add_subdirectory(verify)
if(HIPLADDER_PLATFORM STREQUAL "cpu")
  add_subdirectory(platforms)
endif()
