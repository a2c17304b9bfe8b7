find_package(GTest REQUIRED)

add_library(revz_sandbox STATIC support/Sandbox.cpp)
set_target_properties(revz_sandbox PROPERTIES UNITY_BUILD OFF)
target_link_libraries(revz_sandbox PUBLIC revz_core)
target_compile_definitions(revz_sandbox PUBLIC REVZ_PROGRAM="$<TARGET_FILE:revz>" REVZ_ROOT="${PROJECT_SOURCE_DIR}")
add_dependencies(revz_sandbox revz)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *Test.cpp support/*.cpp)
list(FILTER test_sources EXCLUDE REGEX "/tests/(render/[^/]*|support/Sandbox.cpp)$")
add_executable(revz_tests ${test_sources})
revz_unity_by_folder(revz_tests)
# Tests spend their time in the program, not in their own code.
target_compile_options(revz_tests PRIVATE -O0)
target_link_libraries(revz_tests PRIVATE revz_sandbox GTest::gmock)

add_library(revz_rename_fault MODULE support/RenameFault.c)
set_source_files_properties(WriteTest.cpp PROPERTIES COMPILE_DEFINITIONS REVZ_RENAME_FAULT="$<TARGET_FILE:revz_rename_fault>")
set_source_files_properties(DailyUseTest.cpp PROPERTIES COMPILE_DEFINITIONS REVZ_BUILD="${PROJECT_BINARY_DIR}")
add_dependencies(revz_tests revz_rename_fault)

include(GoogleTest)
gtest_discover_tests(revz_tests DISCOVERY_MODE PRE_TEST)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_subdirectory(render)
endif()
