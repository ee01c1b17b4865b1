# Apart from the rest, for the tests that need the built-ins and no server.
add_library(pgwisp_modules STATIC modules.cpp)
target_link_libraries(pgwisp_modules PUBLIC pgwisp_extensions)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/server/(main|counted_new|modules)\\.cpp$")
add_library(pgwisp_server STATIC ${sources})
target_link_libraries(pgwisp_server PUBLIC pgwisp_modules pgwisp_saved PRIVATE OpenSSL::SSL Boost::headers CLI11::CLI11
                      simdjson::simdjson ZLIB::ZLIB)
pgwisp_unite(pgwisp_server)
# They are nearly all templates of CLI11 and Asio, and no query runs them.
set_source_files_properties(options.cpp process/main_loop.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)

# scripts/package links these a second time.
add_library(pgwisp_main OBJECT main.cpp counted_new.cpp)
target_link_libraries(pgwisp_main PUBLIC pgwisp_server)

add_executable(pgwisp)
if(NOT PGWISP_SANITIZE)
  set_source_files_properties(process/allocator.cpp PROPERTIES COMPILE_DEFINITIONS PGWISP_MIMALLOC)
  target_link_libraries(pgwisp_server PRIVATE mimalloc)
  # It replaces malloc by coming first.
  target_link_libraries(pgwisp PRIVATE -Wl,--push-state,--no-as-needed mimalloc -Wl,--pop-state)
endif()
target_link_libraries(pgwisp PRIVATE pgwisp_main)
if(PGWISP_STATIC AND NOT PGWISP_SANITIZE)
  # Relocating the tables of built-ins would take a fifth of the start. The price is a fixed address for the code.
  target_link_options(pgwisp PRIVATE -no-pie)
endif()

include("${PROJECT_SOURCE_DIR}/cmake/install.cmake")
