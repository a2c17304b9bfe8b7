cmake_minimum_required(VERSION 3.22)
project(revz VERSION 0.1.0 DESCRIPTION "Moves a renderer to reverse-Z depth and keeps it there" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(CMAKE_UNITY_BUILD "Compile each folder as one file: quick from nothing, slow after one edit" ON)
option(REVZ_TESTS "Build the tests" ON)
option(REVZ_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Unity.cmake)

if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${REVZ_WERROR}>:-Werror>)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Loading unused libraries and relocating unused code would take a quarter of the time to start.
  add_link_options(LINKER:--as-needed,--gc-sections)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS lib/*.cpp rules/*.cpp)
revz_embed(embedded_source rules/*.toml docs/rules/*.md lib/*.prelude)
add_library(revz_core STATIC ${core_sources})
revz_unity_by_folder(revz_core)
target_sources(revz_core PRIVATE ${embedded_source})
target_include_directories(revz_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(revz_core PUBLIC revz_dependencies)
set_source_files_properties(lib/source/Version.cpp PROPERTIES COMPILE_DEFINITIONS REVZ_VERSION="${PROJECT_VERSION}")

file(GLOB cli_sources CONFIGURE_DEPENDS tools/revz/*.cpp)
add_executable(revz ${cli_sources})
revz_unity_by_folder(revz)
target_link_libraries(revz PRIVATE revz_core CLI11::CLI11)

include(cmake/Package.cmake)

if(REVZ_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(REVZ_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
