# Third-party libraries. GMP stays shared for its licence, and those found through their own CMake packages have no
# static build in Debian. scripts/package links all of them statically, and ships a way to relink.
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(mimalloc REQUIRED)
find_package(CLI11 REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)

block()
  if(PGWISP_STATIC)
    set(CMAKE_FIND_LIBRARY_SUFFIXES .a ${CMAKE_FIND_LIBRARY_SUFFIXES})
    set(Boost_USE_STATIC_LIBS ON)
    set(OPENSSL_USE_STATIC_LIBS ON)
    set(ZLIB_USE_STATIC_LIBS ON)
  endif()
  find_package(Boost 1.81 REQUIRED COMPONENTS context)
  find_package(OpenSSL REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(ICU REQUIRED COMPONENTS i18n uc data)
  find_library(CRYPT_LIBRARY crypt REQUIRED)
  find_library(STEMMER_LIBRARY stemmer REQUIRED)
  find_package(LibXml2 REQUIRED)
  find_package(LibLZMA REQUIRED)
endblock()

# A static libxml2 brings none of what it calls. It must get the ICU that it was built with, which is the system's.
target_link_libraries(LibXml2::LibXml2 INTERFACE ICU::i18n ICU::uc ICU::data LibLZMA::LibLZMA ZLIB::ZLIB)

include(cmake/libpg_query.cmake)
