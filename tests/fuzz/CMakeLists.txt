add_library(fuzz_targets OBJECT sandbox.cpp targets.cpp)
target_link_libraries(fuzz_targets PUBLIC pgwisp_server)
target_compile_definitions(fuzz_targets PRIVATE PGWISP_SAMPLE_STATE="${PROJECT_SOURCE_DIR}/tests/saved/format_1.wisp")

add_executable(fuzz_replay replay.cpp)
target_link_libraries(fuzz_replay PRIVATE fuzz_targets)
add_test(NAME fuzz.inputs COMMAND fuzz_replay "${CMAKE_CURRENT_SOURCE_DIR}/inputs")

# It links only in the `fuzz` preset, but is described in all, for the linter.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
