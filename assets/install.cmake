# `cmake --install`, and the Debian package that `cpack` makes of the same files.

include(GNUInstallDirs)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/comarca)
install(TARGETS comarca)
install(FILES assets/desktop/comarca.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/desktop/comarca.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md DESTINATION ${docs})
install(DIRECTORY docs DESTINATION ${docs})
install(FILES third_party/README.md DESTINATION ${docs}/third_party)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME comarca)
set(CPACK_PACKAGE_CONTACT "The Comarca project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_DESCRIPTION
  "Grows eroded mountains, rivers, forests, castles and roads from one seed,\nand exports them for Unity, Unreal, Godot, Blender and Tiled.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# GLFW loads OpenGL as the program runs, so dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, hicolor-icon-theme")
include(CPack)
