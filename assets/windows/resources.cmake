# The icon, version information and manifest of a Windows program.

enable_language(RC)
configure_file(assets/windows/comarca.rc.in ${generated}/comarca.rc @ONLY)
add_library(comarca_resources OBJECT ${generated}/comarca.rc)
target_link_options(comarca_resources INTERFACE $<$<CXX_COMPILER_ID:MSVC>:/MANIFEST:NO>)
if(COMARCA_APP)
  target_link_libraries(comarca PRIVATE comarca_resources)
endif()

find_file(COMARCA_PROJ_DATABASE proj.db PATHS / ${CMAKE_PREFIX_PATH} PATH_SUFFIXES share/proj REQUIRED)
configure_file(${COMARCA_PROJ_DATABASE} proj.db COPYONLY)
