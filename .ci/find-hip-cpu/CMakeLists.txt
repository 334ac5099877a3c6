# Configures only where AMD's HIP-CPU is installed.
cmake_minimum_required(VERSION 3.21)
project(find_hip_cpu LANGUAGES CXX)
find_package(hip_cpu_rt REQUIRED)
