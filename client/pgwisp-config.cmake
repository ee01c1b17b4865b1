# find_package(pgwisp) gives the client library as pgwisp::client.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(OpenSSL)
find_dependency(ICU COMPONENTS uc data)
include("${CMAKE_CURRENT_LIST_DIR}/pgwisp-targets.cmake")
