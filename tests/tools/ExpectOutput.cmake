# A script: fails unless PROGRAM, given ARGUMENTS, ends with EXIT_CODE, and its standard output and
# standard error match OUT and ERR.

separate_arguments(ARGUMENTS UNIX_COMMAND "${ARGUMENTS}")
execute_process(COMMAND ${PROGRAM} ${ARGUMENTS}
  RESULT_VARIABLE exit_code OUTPUT_VARIABLE out ERROR_VARIABLE err)
if(NOT exit_code STREQUAL EXIT_CODE OR NOT out MATCHES "${OUT}" OR NOT err MATCHES "${ERR}")
  message(FATAL_ERROR "expected exit ${EXIT_CODE}, output '${OUT}' and error '${ERR}'; "
                      "got exit ${exit_code}, output:\n${out}\nand error:\n${err}")
endif()
