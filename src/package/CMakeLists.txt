# What `cmake --install` and CPack put on a machine.

include(CMakePackageConfigHelpers)
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/pathscope")

install(TARGETS pathscope_base pathscope_grid pathscope_search pathscope_trace pathscope_analysis
    pathscope_workbench pathscope_hosted_overlay pathscope_hosted_gl EXPORT pathscope)
install(EXPORT pathscope NAMESPACE pathscope:: FILE pathscope-targets.cmake DESTINATION "${config_folder}")
write_basic_package_version_file(pathscope-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES pathscope-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/pathscope-config-version.cmake"
    DESTINATION "${config_folder}")
install(DIRECTORY ../pathscope TYPE INCLUDE FILES_MATCHING PATTERN "*.hpp" REGEX "/(overlay|gl)/[a-z_/]+\\.cpp$")
install(DIRECTORY "${PROJECT_BINARY_DIR}/src/pathscope/hosted" ../recorders
    DESTINATION "${CMAKE_INSTALL_DATADIR}/pathscope")
install(DIRECTORY godot/ DESTINATION "${CMAKE_INSTALL_DATADIR}/pathscope/godot/addons/pathscope")
install(FILES ../recorders/pathscope_recorder.gd DESTINATION "${CMAKE_INSTALL_DATADIR}/pathscope/godot/addons/pathscope")
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC PATTERN "*.sh" EXCLUDE)

if(NOT PATHSCOPE_BUILD_APP)
    return()
endif()

install(TARGETS pathscope)
# The web page, if `./run web` has made it, for Copy link and Save as web page.
install(FILES "${PROJECT_BINARY_DIR}/web/pathscope.html" DESTINATION "${CMAKE_INSTALL_DATADIR}/pathscope" OPTIONAL)
install(FILES pathscope.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES pathscope.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME pathscope)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(CPACK_GENERATOR DEB)
else()
    set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_PACKAGE_CONTACT "The pathscope project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# OpenGL is loaded at run time, where the search for dependencies cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Steps A* across your own level, and says why a path is wrong or a search slow.")
include(CPack)
