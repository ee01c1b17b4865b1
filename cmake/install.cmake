# Installation of the server, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)

set(manual "${PROJECT_BINARY_DIR}/pgwisp.1")
configure_file("${PROJECT_SOURCE_DIR}/docs/pgwisp.1" "${manual}" @ONLY)
file(ARCHIVE_CREATE OUTPUT "${manual}.gz" PATHS "${manual}" FORMAT raw COMPRESSION GZip)

install(TARGETS pgwisp COMPONENT server)
install(FILES "${manual}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT server)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright COMPONENT server)
install(FILES "${PROJECT_SOURCE_DIR}/docs/credits.md" TYPE DOC COMPONENT server)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};pgwisp;server;/")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_PACKAGE_CONTACT "The pgwisp project")
set(CPACK_PACKAGE_DESCRIPTION "A database for tests: it starts in milliseconds, keeps nothing on disk,
and forks a database without copying its rows.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS tzdata)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS postgresql-client)
include(CPack)
