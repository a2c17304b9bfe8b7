find_package(GTest REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *Test.cpp support/*.cpp)
list(FILTER test_sources EXCLUDE REGEX "/tests/render/[^/]*$")
add_executable(revz_tests ${test_sources})
target_link_libraries(revz_tests PRIVATE revz_core GTest::gtest)
target_compile_definitions(revz_tests PRIVATE REVZ_PROGRAM="$<TARGET_FILE:revz>" REVZ_ROOT="${PROJECT_SOURCE_DIR}")
add_dependencies(revz_tests revz)

include(GoogleTest)
gtest_discover_tests(revz_tests DISCOVERY_MODE PRE_TEST)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_subdirectory(render)
endif()
