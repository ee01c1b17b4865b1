cmake_minimum_required(VERSION 3.25)
project(pgwisp VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "An in-memory server that answers as PostgreSQL 15 does")

option(PGWISP_STATIC "Link the libraries that have a static build statically, for a quicker start" ON)
option(PGWISP_TESTS "Build the tests" ON)
option(PGWISP_UNITY "Compile each folder as one file: quicker in all, but slower after one change" ON)
option(PGWISP_WERROR "Treat compiler warnings as errors" OFF)
set(PGWISP_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)

# One library from every source file under a folder.
function(pgwisp_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
  add_library(pgwisp_${folder} STATIC ${sources})
  target_include_directories(pgwisp_${folder} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(pgwisp_${folder} PUBLIC ${ARGN})
endfunction()

pgwisp_layer(base fmt::fmt)
pgwisp_layer(runtime pgwisp_base Boost::context Threads::Threads)
pgwisp_layer(conversion pgwisp_runtime ICU::uc ICU::data simdjson::simdjson)
pgwisp_layer(protocol pgwisp_runtime OpenSSL::Crypto ICU::uc ICU::data)
pgwisp_layer(types pgwisp_conversion ICU::i18n ICU::uc ICU::data OpenSSL::Crypto
             ${GMP_LIBRARY})
pgwisp_layer(storage pgwisp_types)
pgwisp_layer(catalog pgwisp_storage)
pgwisp_layer(sql pgwisp_catalog pgwisp_protocol)
target_link_libraries(pgwisp_sql PRIVATE pg_query)
pgwisp_layer(extensions pgwisp_sql OpenSSL::Crypto ${CRYPT_LIBRARY})
target_compile_definitions(pgwisp_base PUBLIC PGWISP_VERSION="${PROJECT_VERSION}")

# Not base, runtime and protocol, of which the client links only parts, nor types, whose files name their kernels alike.
foreach(layer storage catalog sql)
  pgwisp_unite(pgwisp_${layer})
endforeach()
pgwisp_precompile(pgwisp_types)

if(PGWISP_TESTS)
  enable_testing()
endif()
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(bench)
if(PGWISP_TESTS)
  add_subdirectory(tests)
endif()
