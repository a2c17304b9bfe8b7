option(REVZ_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(REVZ_FUZZ "Build the libFuzzer targets, with the sanitizers; needs Clang" OFF)

if(REVZ_SANITIZE OR REVZ_FUZZ)
  # glslang is built without the type information that the vptr check needs.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=address,undefined)
  target_sources(revz_dependencies INTERFACE ${CMAKE_CURRENT_LIST_DIR}/SanitizerOptions.cpp)
endif()
if(REVZ_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
