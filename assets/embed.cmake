# Embeds the shaders, presets, engine scripts and font in the program; src/core/base/assets.h reads them.
# Included by the build, and run again as a script whenever one of those files changes.

if(CMAKE_SCRIPT_MODE_FILE)
  include(${LIST})
  set(arrays "")
  set(entries "")
  set(count 0)
  foreach(name file IN ZIP_LISTS names files)
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${hex})
    string(APPEND arrays "const unsigned char file${count}[] = {${bytes}};\n")
    string(APPEND entries "{\"${name}\", {reinterpret_cast<const char*>(file${count}), sizeof file${count}}},\n")
    math(EXPR count "${count} + 1")
  endforeach()
  file(WRITE ${OUTPUT} "#include \"core/base/assets.h\"\n${arrays}
const std::map<std::string_view, std::string_view>& comarca::assets() {
  static const std::map<std::string_view, std::string_view> all{${entries}};
  return all;
}\n")
  return()
endif()

# A shader is named by its path from the root, and any other file by its path from assets/ or src/.
file(GLOB_RECURSE files CONFIGURE_DEPENDS shaders/* assets/presets/* src/engines/*)
list(FILTER files EXCLUDE REGEX "/godot/extension/[^/]+$")
list(TRANSFORM files REPLACE ".*/((shaders|presets|engines)/[^/]+/[^/]+)$" "\\1" OUTPUT_VARIABLE names)
list(APPEND files ${COMARCA_FONT})
list(APPEND names font.ttf)
# The lists go by a file, since cmd.exe takes at most 8,191 characters in a command.
set(list_file ${generated}/asset_list.cmake)
file(CONFIGURE OUTPUT ${list_file} CONTENT "set(names [==[@names@]==])\nset(files [==[@files@]==])\n" @ONLY)
add_custom_command(
  OUTPUT ${generated}/assets.cpp
  COMMAND ${CMAKE_COMMAND} -DLIST=${list_file} -DOUTPUT=${generated}/assets.cpp -P ${CMAKE_CURRENT_LIST_FILE}
  DEPENDS ${files} ${list_file} ${CMAKE_CURRENT_LIST_FILE}
  COMMENT "Embedding assets"
  VERBATIM)
add_library(comarca_assets STATIC ${generated}/assets.cpp)
target_include_directories(comarca_assets PRIVATE src)
