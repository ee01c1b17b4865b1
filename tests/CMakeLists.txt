find_package(GTest REQUIRED)
# Debian's own Python, which has the packages that apt installs.
find_program(PGWISP_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH REQUIRED)
set(pytest "${PGWISP_PYTHON}" -B -m pytest -q)

# Each folder under unit/ is one program that tests the layer of that name.
file(GLOB layers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/unit" unit/*)
foreach(layer ${layers})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "unit/${layer}/*.cpp")
  add_executable(${layer}_test ${sources})
  pgwisp_unite(${layer}_test)
  target_link_libraries(${layer}_test PRIVATE pgwisp_${layer} GTest::gtest_main)
  add_test(NAME unit.${layer} COMMAND ${layer}_test)
  if(layer MATCHES "^(runtime|storage|catalog)$")
    set_tests_properties(unit.${layer} PROPERTIES LABELS concurrent)
  endif()
endforeach()
# See modules.h.
target_link_libraries(types_test PRIVATE pgwisp_modules)
target_link_libraries(sql_test PRIVATE pgwisp_modules)
# See unit/sql/allocations.h.
set_source_files_properties(unit/sql/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_options(sql_test PRIVATE LINKER:--wrap=malloc,--wrap=_ZN6pgwisp16allocate_chargedEm)

add_subdirectory(fuzz)

add_test(NAME layers COMMAND ${pytest} "${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py")

# Each folder under sql/ holds scripts, and what PostgreSQL answered to them.
set(server "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/pgwisp")
file(GLOB areas CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/sql" sql/*)
foreach(area ${areas})
  add_test(NAME sql.${area} COMMAND "${PGWISP_PYTHON}" -B "${PROJECT_SOURCE_DIR}/scripts/replay" --server "${server}"
                                    "${CMAKE_CURRENT_SOURCE_DIR}/sql/${area}")
endforeach()

add_test(NAME plans COMMAND "${PGWISP_PYTHON}" -B "${PROJECT_SOURCE_DIR}/scripts/replay" --server "${server}"
                            "${CMAKE_CURRENT_SOURCE_DIR}/plans")

add_test(NAME e2e.random COMMAND ${pytest} -m "not concurrent" -k test_random_ "${CMAKE_CURRENT_SOURCE_DIR}/e2e")
add_test(NAME e2e.serial COMMAND ${pytest} -m "not concurrent" -k "not test_random_" "${CMAKE_CURRENT_SOURCE_DIR}/e2e")
add_test(NAME e2e.concurrent COMMAND ${pytest} -m concurrent "${CMAKE_CURRENT_SOURCE_DIR}/e2e")
set_tests_properties(e2e.random e2e.serial e2e.concurrent PROPERTIES ENVIRONMENT "PGWISP=${server}" COST 100)
set_tests_properties(e2e.concurrent PROPERTIES LABELS concurrent)

option(PGWISP_CLIENT_TESTS "Also run the applications of tests/clients" OFF)
if(PGWISP_CLIENT_TESTS)
  add_test(NAME clients COMMAND ${pytest} "${CMAKE_CURRENT_SOURCE_DIR}/clients/test_applications.py")
  set_tests_properties(clients PROPERTIES ENVIRONMENT "PGWISP=${server}" COST 100)
endif()
