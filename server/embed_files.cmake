# Compiles files into a program.
#   embed_files(TARGET name FOLDER FILE...) gives the target "name.h", which declares the table NAME.
# Each file is named by its path from FOLDER.
# The build runs this same file as a script to write the table.
if(CMAKE_SCRIPT_MODE_FILE)
  set(arrays "")
  set(rows "")
  foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name "${ROOT}" "${path}")
    string(MAKE_C_IDENTIFIER "file_${name}" symbol)
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char ${symbol}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", ${symbol}, sizeof ${symbol} - 1},\n")
  endforeach()
  string(TOUPPER "${TABLE}" upper)
  file(WRITE "${OUTPUT}"
       "#include \"${TABLE}.h\"\n${arrays}const EmbeddedFile ${upper}[] = {\n${rows}    {0},\n};\n")
  return()
endif()

function(embed_files target table root)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  string(TOUPPER "${table}" upper)
  file(GENERATE OUTPUT "${folder}/${table}.h" CONTENT "#pragma once
#include <stddef.h>
typedef struct EmbeddedFile {
    const char *name; /* NULL ends the table */
    const unsigned char *bytes;
    size_t size;
} EmbeddedFile;
extern const EmbeddedFile ${upper}[];
")
  add_custom_command(
    OUTPUT "${folder}/${table}.c"
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${ARGN}" "-DTABLE=${table}" "-DOUTPUT=${folder}/${table}.c"
            "-DROOT=${root}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  target_sources(${target} PRIVATE "${folder}/${table}.c")
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()
