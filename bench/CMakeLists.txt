# Built with the tests so that it keeps compiling; scripts/bench runs it.
if(PGWISP_TESTS AND NOT PGWISP_SANITIZE)
  find_package(benchmark REQUIRED)
  find_package(PostgreSQL REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(microbenchmarks ${sources})
  target_link_libraries(microbenchmarks PRIVATE pgwisp_modules pgwisp_client PostgreSQL::PostgreSQL benchmark::benchmark_main)
endif()
