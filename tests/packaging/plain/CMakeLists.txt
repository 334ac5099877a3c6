cmake_minimum_required(VERSION 3.21)
project(plain CXX)

find_package(hipladder REQUIRED)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE hipladder::sort)
