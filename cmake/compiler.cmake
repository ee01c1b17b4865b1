# Language level, warnings, sanitizers and the compiler cache.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS ON) # for __int128
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Designated initialisers leave fields at their defaults on purpose. GCC 12's -Wrestrict misfires on std::string.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# Fused multiply-add would round differently from PostgreSQL.
add_compile_options(-ffp-contract=off)
# GCC takes each file of a united folder for a header, whose classes should have no private types.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
if(PGWISP_WERROR)
  add_compile_options(-Werror)
endif()

if(PGWISP_SANITIZE)
  add_compile_options(-fsanitize=${PGWISP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PGWISP_SANITIZE})
endif()
if(PGWISP_SANITIZE MATCHES "thread")
  # Asio has fences, which GCC warns that ThreadSanitizer cannot see. Its mutex also orders what threads post.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()

# Relative paths in the cache key let every checkout share its entries. Precompiled headers need the sloppiness.
find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1
                                  CCACHE_SLOPPINESS=pch_defines,time_macros "${CCACHE}")
endif()

# GCC 12 takes the strings inside a std::optional there for uninitialised.
set_source_files_properties(types/time/moments/moment_parser.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# Most of a build's time goes on headers, so the files of a folder can be compiled as one. They then share their
# private names.
function(pgwisp_unite target)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${folder}")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PGWISP_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# Precompiles the standard headers and these of the project for a target, or with REUSE_FROM takes another's.
function(pgwisp_precompile target)
  if(ARGV1 STREQUAL REUSE_FROM)
    target_precompile_headers(${target} ${ARGN})
  else()
    list(TRANSFORM ARGN REPLACE ".+" "<\\0>")
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <chrono> <functional> <map> <memory>
                              <mutex> <optional> <ranges> <set> <shared_mutex> <span> <string> <variant> <vector>
                              <fmt/core.h> ${ARGN})
  endif()
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endfunction()
