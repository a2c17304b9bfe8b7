# With CMAKE_UNITY_BUILD, compiles each folder of a target as one file. Headers are then parsed once per
# folder, which takes a fresh build and clang-tidy a third of the time. Names must be unique in a folder.
function(revz_unity_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    # Clang's analyzer looks into included sources only if the including file has this in its name.
    string(MAKE_C_IDENTIFIER UnifiedSource_${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
