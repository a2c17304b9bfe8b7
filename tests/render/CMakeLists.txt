set(CMAKE_UNITY_BUILD OFF)
find_package(glfw3 REQUIRED)
find_package(PNG REQUIRED)
find_package(Vulkan REQUIRED)
find_file(REVZ_LAVAPIPE NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
          PATH_SUFFIXES share/vulkan/icd.d REQUIRED)

add_executable(revz_render_tests Judge.cpp JudgeTest.cpp Renderer.cpp RenderTest.cpp)

# The targets below run beside Mesa, in programs that have no sanitizer runtime.
add_compile_options(-fno-sanitize=all)
add_link_options(-fno-sanitize=all)

# The renderers as they are before a migration. Each test builds its migrated copy with the same tools.
set(renderers_source ${PROJECT_SOURCE_DIR}/fixtures/render)
set(renderers_build ${CMAKE_CURRENT_BINARY_DIR}/renderers)
add_subdirectory(${renderers_source} ${renderers_build})
file(CONFIGURE OUTPUT Cache.cmake CONTENT [[
set(CMAKE_C_COMPILER "@CMAKE_C_COMPILER@" CACHE FILEPATH "")
set(CMAKE_CXX_COMPILER "@CMAKE_CXX_COMPILER@" CACHE FILEPATH "")
set(GLAD_DIR "@GLAD_DIR@" CACHE PATH "")
]])

add_library(revz_frame STATIC Frame.cpp)
set_target_properties(revz_frame PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(revz_frame PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(revz_frame PRIVATE PNG::PNG)

add_library(revz_capture_opengl MODULE CaptureOpenGl.cpp)
target_link_libraries(revz_capture_opengl PRIVATE revz_frame glfw ${CMAKE_DL_LIBS})
add_library(revz_capture_vulkan MODULE CaptureVulkan.cpp)
target_link_libraries(revz_capture_vulkan PRIVATE revz_frame Vulkan::Vulkan ${CMAKE_DL_LIBS})

target_compile_options(revz_render_tests PRIVATE -O1)
target_link_libraries(revz_render_tests PRIVATE revz_sandbox revz_frame GTest::gtest_main)
target_compile_definitions(revz_render_tests PRIVATE
  REVZ_CAPTURE_OPENGL="$<TARGET_FILE:revz_capture_opengl>"
  REVZ_CAPTURE_VULKAN="$<TARGET_FILE:revz_capture_vulkan>"
  REVZ_LAVAPIPE="${REVZ_LAVAPIPE}"
  REVZ_RENDERERS_SOURCE="${renderers_source}"
  REVZ_RENDERERS_BUILD="${renderers_build}"
  REVZ_RENDER_CACHE="${CMAKE_CURRENT_BINARY_DIR}/Cache.cmake"
  REVZ_RENDER_RESULTS="${CMAKE_CURRENT_BINARY_DIR}/results")
add_dependencies(revz_render_tests revz_capture_opengl revz_capture_vulkan courtyard engine spheres valley)

# xvfb-run can give two callers the same display.
gtest_discover_tests(revz_render_tests DISCOVERY_MODE PRE_TEST PROPERTIES RESOURCE_LOCK display)
