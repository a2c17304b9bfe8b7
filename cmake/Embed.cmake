# Compiles data files into the program (lib/source/Embedded.h), so that it needs none at run time.
if(CMAKE_SCRIPT_MODE_FILE)
  set(entries "")
  foreach(path IN LISTS FILES)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${bytes}")
    string(APPEND entries "      {\"${path}\", \"${escaped}\"sv},\n")
  endforeach()
  file(WRITE ${OUTPUT} "#include \"lib/source/Embedded.h\"
using namespace std::literals;
const std::vector<revz::EmbeddedFile> &revz::embeddedFiles() {
  static const std::vector<EmbeddedFile> Files{\n${entries}  };
  return Files;
}
")
  return()
endif()

function(revz_embed result)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  set(output ${PROJECT_BINARY_DIR}/Embedded.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} "-DFILES=${files}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${files}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)
  set(${result} ${output} PARENT_SCOPE)
endfunction()
