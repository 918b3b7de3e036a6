# `cmake --install`, and the Debian package or the zip for Windows that `cpack` makes of the same files.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
if(WIN32)
  set(programs .)
  set(docs .)
  install(FILES ${COMARCA_PROJ_DATABASE} DESTINATION .)
else()
  set(programs ${CMAKE_INSTALL_BINDIR})
  set(docs ${CMAKE_INSTALL_DATADIR}/doc/comarca)
endif()

if(COMARCA_APP)
  install(TARGETS comarca DESTINATION ${programs})
endif()
if(COMARCA_APP AND NOT WIN32)
  install(FILES assets/desktop/comarca.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES assets/desktop/comarca.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

install(TARGETS libcomarca EXPORT comarca RUNTIME DESTINATION ${programs}
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}
  PUBLIC_HEADER DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
foreach(module comarca_files comarca_gdal_module)
  if(TARGET ${module})
    install(TARGETS ${module} DESTINATION ${CMAKE_INSTALL_LIBDIR})
  endif()
endforeach()
if(TARGET comarca_gdal_module)  # it is sought on the run path of what loads it
  set_target_properties(comarca_files PROPERTIES INSTALL_RPATH $ORIGIN)
  if(COMARCA_APP)
    file(RELATIVE_PATH to_modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(comarca PROPERTIES INSTALL_RPATH $ORIGIN/${to_modules})
  endif()
endif()
install(EXPORT comarca NAMESPACE comarca:: FILE comarca-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/comarca)
write_basic_package_version_file(${generated}/comarca-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${generated}/comarca-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/comarca)
file(RELATIVE_PATH pc_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(assets/comarca.pc.in ${generated}/comarca.pc @ONLY)
install(FILES ${generated}/comarca.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES README.md DESTINATION ${docs})
install(DIRECTORY docs DESTINATION ${docs})
install(FILES third_party/README.md DESTINATION ${docs}/third_party)

# The notices of all that is compiled in, as Debian has gathered them, and the licences that they refer to.
if(EXISTS /etc/debian_version)
  set(notices fonts-roboto-unhinted libcereal-dev libcli11-dev libexif-dev libfast-float-dev libfmt-dev libgdal-dev libglfw3-dev
    libglm-dev libhwy-dev libimath-dev libimgui-dev liblcms2-dev libmeshoptimizer-dev libopenexr-dev libpng-dev
    libpugixml-dev libstb-dev libtbb-dev libtiff-dev libtinygltf-dev libutf8proc-dev libwebp-dev
    nlohmann-json3-dev python3-glad)
  if(MINGW)
    list(APPEND notices gcc-mingw-w64-base libsqlite3-0 libz-mingw-w64-dev mingw-w64-common proj-data)
  endif()
  foreach(package IN LISTS notices)
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} DESTINATION ${docs}/third_party/notices RENAME ${package}.txt)
  endforeach()
  foreach(licence Apache-2.0 LGPL-2.1)
    install(FILES /usr/share/common-licenses/${licence} DESTINATION ${docs}/third_party/notices RENAME ${licence}.txt)
  endforeach()
endif()

if(WIN32)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_FILE_NAME comarca-${PROJECT_VERSION}-windows)
else()
  set(CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME comarca)
set(CPACK_PACKAGE_CONTACT "The Comarca project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_DESCRIPTION
  "Grows eroded mountains, rivers, forests, castles and roads from one seed,\nand exports them for Unity, Unreal, Godot, Blender and Tiled.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# GLFW loads OpenGL as the program runs, so dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, hicolor-icon-theme")
include(CPack)
