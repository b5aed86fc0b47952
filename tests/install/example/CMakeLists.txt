cmake_minimum_required(VERSION 3.20)
project(drop LANGUAGES C)

find_package(PerigeePhysics 0.1 REQUIRED)
add_executable(drop drop.c)
target_link_libraries(drop PRIVATE Perigee::physics)
