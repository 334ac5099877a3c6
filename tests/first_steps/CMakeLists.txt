if(NOT TARGET hipcheck)
  return()
endif()
add_dependencies(tests hipcheck hipcc-cpu)

# A test for each of the lesson's programs, and for each other output that its page shows.
function(add_lesson_tests lesson)
  set(folder ${PROJECT_SOURCE_DIR}/samples/${lesson})
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.hip)
  list(TRANSFORM names REPLACE "\\.hip$" "")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/README.md)
  file(STRINGS ${folder}/README.md outputs REGEX "^<!-- output ")
  list(TRANSFORM outputs REPLACE "^<!-- output (.*) -->$" "\\1")
  list(APPEND names ${outputs})
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    add_test(NAME ${lesson}.${name}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/first_steps_test.sh $<TARGET_FILE:hipcheck>
                     ${PROJECT_SOURCE_DIR} ${lesson} ${name} $<TARGET_FILE:hipcc-cpu>)
  endforeach()
endfunction()

add_lesson_tests(first_steps)
add_lesson_tests(runtime_steps)
if(TARGET hipladder_checked_hsa)
  add_dependencies(tests cpu_libraries)
  add_lesson_tests(hsa_steps)
endif()
