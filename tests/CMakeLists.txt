find_package(GTest REQUIRED)

# Each folder under unit/ is one program that tests the layer of that name.
file(GLOB layers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/unit" unit/*)
foreach(layer ${layers})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "unit/${layer}/*.cpp")
  add_executable(${layer}_test ${sources})
  target_link_libraries(${layer}_test PRIVATE pgwisp_${layer} GTest::gtest_main)
  add_test(NAME unit.${layer} COMMAND ${layer}_test)
endforeach()
