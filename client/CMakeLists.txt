include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# One archive that holds the layers below it, so that their names stay out of the package.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(pgwisp_client STATIC ${sources} $<TARGET_OBJECTS:pgwisp_protocol> $<TARGET_OBJECTS:pgwisp_runtime>
                                 $<TARGET_OBJECTS:pgwisp_base>)
add_library(pgwisp::client ALIAS pgwisp_client)
set_target_properties(pgwisp_client PROPERTIES EXPORT_NAME client)
target_compile_features(pgwisp_client PUBLIC cxx_std_20)
target_link_libraries(pgwisp_client PRIVATE fmt::fmt OpenSSL::Crypto ICU::uc ICU::data)
target_sources(pgwisp_client PUBLIC FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}"
                                    FILES connection.h error.h parameter.h row.h)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/pgwisp")
write_basic_package_version_file(pgwisp-config-version.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS pgwisp_client EXPORT pgwisp-targets ARCHIVE COMPONENT client
        FILE_SET HEADERS DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/pgwisp" COMPONENT client)
install(EXPORT pgwisp-targets NAMESPACE pgwisp:: DESTINATION "${package_folder}" COMPONENT client)
install(FILES pgwisp-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/pgwisp-config-version.cmake"
        DESTINATION "${package_folder}" COMPONENT client)

# Building the server alone then leaves all that `cmake --install` needs.
add_dependencies(pgwisp pgwisp_client)

add_subdirectory(example)

# It needs a server, so tests/e2e/test_client.py runs it.
if(PGWISP_TESTS)
  find_package(GTest REQUIRED)
  add_executable(client_connection_test "${PROJECT_SOURCE_DIR}/tests/client/connection_test.cpp")
  target_link_libraries(client_connection_test PRIVATE pgwisp_client GTest::gtest_main)
endif()
