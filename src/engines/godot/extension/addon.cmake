# The Godot extension, with the C library inside it, in addon/SYSTEM beside the program. `./run addon`
# fetches the header and builds it.

file(GLOB extension_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
add_library(comarca_godot MODULE EXCLUDE_FROM_ALL ${extension_sources} src/library/recipe_files_linked.cpp)
target_link_libraries(comarca_godot PRIVATE comarca_c_api comarca::export)
target_include_directories(comarca_godot SYSTEM PRIVATE ${COMARCA_GODOT_HEADERS})
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
set(addon_folder ${PROJECT_BINARY_DIR}/addon/${system})
set_target_properties(comarca_godot PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${addon_folder})
install(DIRECTORY ${PROJECT_BINARY_DIR}/addon DESTINATION $<IF:$<BOOL:${WIN32}>,.,lib/comarca> OPTIONAL)
if(WIN32)
  target_link_options(comarca_godot PRIVATE -s LINKER:--gc-sections)
  return()
endif()

# lld leaves out the libraries that only unused code needs, such as libtiff. The others are copied
# beside the extension, where the older kind of run path also lets them find each other.
set_target_properties(comarca_godot PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
target_link_options(comarca_godot PRIVATE -fuse-ld=lld -s
  LINKER:--gc-sections,--as-needed,--disable-new-dtags,--version-script=${PROJECT_SOURCE_DIR}/src/library/symbols.map)
add_custom_command(TARGET comarca_godot POST_BUILD VERBATIM
  COMMAND ${PROJECT_SOURCE_DIR}/third_party/copy-libraries $<TARGET_FILE:comarca_godot>)
