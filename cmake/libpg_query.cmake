# The target pg_query: PostgreSQL 18's grammar as a static library, with the headers of its nodes.
set(PGWISP_PG_QUERY_PREFIX "" CACHE PATH
    "Where libpg_query 18 is installed, such as /usr; if empty, scripts/get-libpg-query provides it")

block()
  set(prefix "${PGWISP_PG_QUERY_PREFIX}")
  if(NOT prefix)
    execute_process(COMMAND "${PROJECT_SOURCE_DIR}/scripts/get-libpg-query" OUTPUT_VARIABLE prefix
                    OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
      message(FATAL_ERROR "Could not get libpg_query 18. Install it, and name its prefix in -DPGWISP_PG_QUERY_PREFIX.")
    endif()
  endif()

  if(NOT EXISTS "${prefix}/include/pg_query.h")
    message(FATAL_ERROR "libpg_query is not under ${prefix}, which has no include/pg_query.h.")
  endif()
  # CMake runs again if the copy is replaced or removed.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${prefix}/include/pg_query.h")
  file(STRINGS "${prefix}/include/pg_query.h" major REGEX "define PG_MAJORVERSION")
  string(REGEX MATCH "[0-9]+" major "${major}")
  if(NOT major EQUAL 18)
    message(FATAL_ERROR "pgwisp needs libpg_query 18, but the one under ${prefix} is version ${major}.")
  endif()
  find_library(pg_query_archive libpg_query.a PATHS "${prefix}" PATH_SUFFIXES "lib/${CMAKE_LIBRARY_ARCHITECTURE}" lib lib64
               NO_DEFAULT_PATH NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  find_path(pg_query_nodes gramparse.h PATHS "${prefix}/include" PATH_SUFFIXES pg_query/postgres postgres
            NO_DEFAULT_PATH NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(NOT pg_query_archive OR NOT pg_query_nodes)
    message(FATAL_ERROR "pgwisp needs libpg_query.a and PostgreSQL's headers in include/pg_query/postgres, "
                        "but ${prefix} lacks one of them.")
  endif()

  add_library(pg_query_glibc STATIC cmake/libpg_query_glibc.cpp)
  add_library(pg_query STATIC IMPORTED)
  set_target_properties(pg_query PROPERTIES IMPORTED_LOCATION "${pg_query_archive}")
  target_include_directories(pg_query INTERFACE "${prefix}/include" "${pg_query_nodes}")
  target_link_libraries(pg_query INTERFACE pg_query_glibc)
endblock()
