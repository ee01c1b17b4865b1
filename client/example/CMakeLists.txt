# Builds on its own against an installed pgwisp, and as a part of pgwisp's build.
cmake_minimum_required(VERSION 3.25)
project(pgwisp_client_example CXX)

if(NOT TARGET pgwisp::client)
  find_package(pgwisp REQUIRED)
endif()
add_executable(pgwisp_client_example main.cpp)
target_link_libraries(pgwisp_client_example PRIVATE pgwisp::client)
