# Fails if a file in FOLDER includes a stage of lib/ that is not in the list ALLOWED, or tool/.
cmake_minimum_required(VERSION 4.4)

file(GLOB files "${FOLDER}/*.cpp" "${FOLDER}/*.h")
foreach(file IN LISTS files)
  file(STRINGS "${file}" includes REGEX "^#include \"(lib|tool)/")
  foreach(line IN LISTS includes)
    string(REGEX MATCH "\"lib/([a-z]+)/" stage "${line}")
    # The runtime's Channel.h is the format that programs and docproof share.
    if(NOT stage OR NOT (CMAKE_MATCH_1 IN_LIST ALLOWED OR line MATCHES "runtime/Channel"))
      list(JOIN ALLOWED ", " names)
      message(FATAL_ERROR "${file} has ${line}, but its stage may use only: ${names}")
    endif()
  endforeach()
endforeach()
