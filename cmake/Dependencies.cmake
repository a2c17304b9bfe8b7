# Collects every library into the interface target revz_dependencies.
find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)

add_library(revz_dependencies INTERFACE)
target_include_directories(revz_dependencies SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})

function(revz_link_libraries)
  foreach(name IN LISTS ARGN)
    find_library(REVZ_LIB_${name} ${name} HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
    target_link_libraries(revz_dependencies INTERFACE ${REVZ_LIB_${name}})
  endforeach()
endfunction()

# Static Clang starts in a sixth of the time that the shared library needs.
revz_link_libraries(clangTooling clangFrontend clangDriver clangParse clangSerialization clangSema clangAPINotes
                    clangAnalysis clangEdit clangAST clangASTMatchers clangLex clangBasic clangSupport)
llvm_map_components_to_libnames(llvm_libraries support frontendopenmp option windowsdriver)
target_link_libraries(revz_dependencies INTERFACE ${llvm_libraries})

# glslang's own package knows which libraries a version is split into.
find_package(SPIRV-Tools REQUIRED CONFIG)
find_package(SPIRV-Tools-opt REQUIRED CONFIG)
find_package(glslang REQUIRED CONFIG)
target_link_libraries(revz_dependencies INTERFACE glslang::SPIRV glslang::glslang
                      glslang::glslang-default-resource-limits SPIRV-Tools-opt)
revz_link_libraries(spirv-cross-core)
revz_link_libraries(git2)
target_link_libraries(revz_dependencies INTERFACE tomlplusplus::tomlplusplus Threads::Threads)
