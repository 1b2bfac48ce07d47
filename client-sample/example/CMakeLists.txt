# Builds on its own against an installed Salient, and also as part of Salient.
cmake_minimum_required(VERSION 3.16)
project(salient_example C)

if(NOT TARGET salient::client)
  find_package(salient REQUIRED)
endif()
add_executable(example main.c)
target_link_libraries(example PRIVATE salient::client)
