if(NOT TARGET hipcheck)
  return()
endif()
add_dependencies(tests hipcheck)

# What hipcheck must say of each exercise as it is given.
set(symptom_bitonic_sort "index .*: found")
set(symptom_convolution "\\[unwritten\\]")
set(symptom_custom_sort "\\[race\\]")
set(symptom_histogram "\\[race\\]")
set(symptom_matrix_multiply "\\[race\\]")
set(symptom_matrix_transpose "\\[race\\]")
set(symptom_prefix_sum "\\[race\\]")
set(symptom_reduction "with 64-lane waves the program exited with 1")
set(symptom_row_sort "\\[bounds\\]")
set(symptom_top_k "\\[race\\]")
set(symptom_vector_add "index 256: found -1")

file(GLOB exercises CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/exercises/*.hip)
foreach(exercise IN LISTS exercises)
  get_filename_component(name ${exercise} NAME_WE)
  add_test(NAME exercise.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exercise_test.sh
                                         $<TARGET_FILE:hipcheck> ${exercise} "${symptom_${name}}")
endforeach()
