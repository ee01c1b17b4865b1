# Installation of the server. scripts/package makes the packages.
include(GNUInstallDirs)

set(manual "${PROJECT_BINARY_DIR}/pgwisp.1")
configure_file("${PROJECT_SOURCE_DIR}/docs/pgwisp.1" "${manual}" @ONLY)
file(ARCHIVE_CREATE OUTPUT "${manual}.gz" PATHS "${manual}" FORMAT raw COMPRESSION GZip)

install(TARGETS pgwisp COMPONENT server)
install(FILES "${manual}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT server)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright COMPONENT server)
install(FILES "${PROJECT_SOURCE_DIR}/docs/credits.md" TYPE DOC COMPONENT server)
