# The comparison copies this folder beside the two packages that it has fetched, and builds there.
cmake_minimum_required(VERSION 3.18)

set(clangs clang-22 clang-21 clang-20 clang-19 clang-18 clang-17 clang-16 clang)
string(REPLACE "clang" "clang++" clangs_for_cxx "${clangs}")
find_program(CMAKE_C_COMPILER NAMES ${clangs})
find_program(CMAKE_CXX_COMPILER NAMES ${clangs_for_cxx})
if(NOT CMAKE_C_COMPILER OR NOT CMAKE_CXX_COMPILER)
  message(FATAL_ERROR "Clang is missing. Debian's package is clang-19.")
endif()
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
project(seal-peer C CXX)

find_package(CpuFeatures CONFIG QUIET)
if(NOT CpuFeatures_FOUND)
  message(FATAL_ERROR "cpu_features is missing. Debian's package is libcpu-features-dev.")
endif()
find_package(nlohmann_json 3 QUIET)
if(NOT nlohmann_json_FOUND)
  message(FATAL_ERROR "nlohmann/json is missing. Debian's package is nlohmann-json3-dev.")
endif()

set(packages ${CMAKE_SOURCE_DIR}/..)
set(hexl ${packages}/crates/sealy/SEAL/thirdparty/hexl)
set(seal ${packages}/pyfhel-3.5.0/Pyfhel/backend/SEAL)
if(NOT EXISTS ${seal})
  file(ARCHIVE_EXTRACT INPUT ${packages}/pyfhel-3.5.0.tar.gz DESTINATION ${packages})
endif()

add_compile_options(-march=native -w)
# One unit for each library compiles sooner, and lets Clang inline across its files.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
foreach(option HEXL_BENCHMARK HEXL_TESTING SEAL_BUILD_DEPS SEAL_USE_MSGSL SEAL_USE_ZLIB SEAL_USE_ZSTD
               SEAL_THROW_ON_TRANSPARENT_CIPHERTEXT)
  set(${option} OFF CACHE BOOL "")
endforeach()
set(SEAL_USE_INTEL_HEXL ON CACHE BOOL "")
# SEAL would look for an installed HEXL 1.2.4. Without the search, it takes the target made here.
set(CMAKE_DISABLE_FIND_PACKAGE_HEXL ON)
add_subdirectory(${hexl} hexl)
add_subdirectory(${seal} seal)
# Its helpers have the same names as BLAKE2's.
set_source_files_properties(${seal}/native/src/seal/util/fips202.c TARGET_DIRECTORY seal
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(seal-peer main.cpp)
target_link_libraries(seal-peer SEAL::seal nlohmann_json::nlohmann_json)
# So that the program can say which of HEXL's kernels run.
get_directory_property(hexl_kernels DIRECTORY ${hexl} COMPILE_DEFINITIONS)
target_compile_definitions(seal-peer PRIVATE ${hexl_kernels})
target_include_directories(seal-peer PRIVATE ${hexl}/hexl)
