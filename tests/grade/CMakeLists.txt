find_program(python3_program python3)
if(NOT TARGET grade OR NOT python3_program)
  return()
endif()
add_dependencies(tests grade)

# The other classes of that file take minutes, and are the step `grade` of .ci/run.
foreach(class IN ITEMS Usage Output Sandbox)
  add_test(NAME grade.${class}
           COMMAND ${python3_program} -B ${CMAKE_CURRENT_SOURCE_DIR}/grade_test.py $<TARGET_FILE:grade> ${class})
endforeach()
set_tests_properties(grade.Sandbox PROPERTIES SKIP_REGULAR_EXPRESSION "skipped=")
