#include "lib/project/Vendored.h"

#include "lib/source/Words.h"

#include <algorithm>
#include <llvm/ADT/StringExtras.h>

namespace revz {
namespace {

struct Library {
  std::string_view Folder;
  std::string_view Marker; ///< A file or folder directly inside it.
};

// clang-format off
constexpr Library Libraries[] = {
    {"assimp", "aabb.h"}, {"assimp", "assimp.pc.in"}, {"assimp", "code"}, {"assimp", "importer.hpp"},
    {"bgfx", "bgfx.h"}, {"boost", "version.hpp"}, {"bullet", "btbulletdynamicscommon.h"}, {"bullet", "build3"},
    {"cglm", "cglm.h"}, {"curl", "curl.h"}, {"curl", "include"}, {"d3d12", "d3d12.h"}, {"dx12", "d3d12.h"},
    {"directx", "d3d12.h"}, {"directxmath", "directxmath.h"}, {"directxtex", "directxtex.h"},
    {"directxtk", "inc"}, {"dxc", "dxcapi.h"}, {"egl", "eglplatform.h"}, {"eigen", "cholesky"},
    {"entt", "entt.hpp"}, {"faudio", "include"}, {"ffx", "ffx_a.h"}, {"ffx", "ffx_core.h"},
    {"ffx", "ffx_fsr2.h"}, {"flac", "include"}, {"fmt", "format-inl.h"}, {"freetype", "freetype.h"},
    {"freetype", "ft2build.h"}, {"gl", "freeglut.h"}, {"gl", "gl3w.h"}, {"gl", "glcorearb.h"},
    {"gl", "glew.h"}, {"gl", "glut.h"}, {"glad", "gl.h"}, {"glad", "glad.h"}, {"glad", "include"},
    {"gles", "gl2platform.h"}, {"gles", "gl3platform.h"}, {"glew", "include"}, {"glfw", "glfw3.h"},
    {"glfw", "deps"}, {"gli", "gli.hpp"}, {"glm", "glm"}, {"glm", "glm.hpp"},
    {"glslang", "machineindependent"}, {"googletest", "include"}, {"imgui", "imgui_draw.cpp"},
    {"imguizmo", "imguizmo.h"}, {"irrklang", "irrklang.h"}, {"jolt", "jolt.h"}, {"khr", "khrplatform.h"},
    {"lua", "lauxlib.h"}, {"meshoptimizer", "meshoptimizer.h"}, {"metal", "metal.hpp"},
    {"nlohmann", "json.hpp"}, {"ogg", "include"}, {"openal", "alc"}, {"openxr", "openxr_platform_defines.h"},
    {"opus", "celt"}, {"rapidjson", "rapidjson.h"}, {"sdl", "sdl_stdinc.h"}, {"sdl", "whatsnew.txt"},
    {"sfml", "config.hpp"}, {"spdlog", "spdlog.h"}, {"spirv", "spirv_cross.hpp"}, {"stb", "stb_image.h"},
    {"theora", "include"}, {"tracy", "tracy.hpp"}, {"vorbis", "include"}, {"vulkan", "vk_platform.h"},
    {"zlib", "zlib.h"}, {"zstd", "zstd.h"},
};

constexpr std::string_view FileStems[] = {
    "catch", "catch_amalgamated", "cgltf", "cgltf_write", "d3d12", "d3d12memalloc", "d3dx12", "doctest", "gl3w", "glad",
    "glcorearb", "glew", "glext", "glxew", "glxext", "imconfig", "imgui_demo", "imgui_draw",
    "imgui_internal", "imgui_tables", "imgui_widgets", "imguizmo", "khrplatform", "lodepng", "miniaudio",
    "miniz", "nuklear", "pugixml", "soil", "spirv_reflect", "sqlite3", "tiny_gltf", "tiny_obj_loader",
    "tinyexr", "tinyxml2", "ufbx", "vk_enum_string_helper", "vk_mem_alloc", "volk", "vulkan_core", "wglew",
    "wglext",
};

constexpr std::string_view FilePrefixes[] = {
    "d3dx12_", "glad_", "imgui_impl_dx", "imgui_impl_glfw", "imgui_impl_opengl", "imgui_impl_sdl",
    "imgui_impl_vulkan", "imgui_impl_win32", "imstb_", "sokol_", "stb_",
};
// clang-format on

bool holds(const std::vector<FileTree::Entry> &Contents, std::string_view Name) {
  return std::ranges::any_of(Contents, [&](const FileTree::Entry &Inner) {
    return llvm::StringRef(Name).equals_insensitive(Inner.Name);
  });
}

/// `glm`, `GLM-0.9.9`, `SDL2` and `ffx-fsr` are named after a library; `glm_helpers` and `gladiator` are not.
bool isNamedAfter(llvm::StringRef Folder, std::string_view Name) {
  Folder.consume_front_insensitive("lib");
  return Folder.consume_front_insensitive(Name) &&
         (Folder.empty() || Folder[0] == '-' || Folder.ltrim('_').find_if(llvm::isDigit) == 0);
}

} // namespace

bool isVendorFolderName(std::string_view Name) {
  const std::string Joined = llvm::join(wordsOf(Name), "");
  return Joined.starts_with("thirdpart") || Joined.starts_with("3rdpart") ||
         isOneOf(Joined, {"3rd", "contrib", "dependencies", "deps", "ext", "extern", "external", "externals",
                          "extlibs", "nodemodules", "submodules", "subprojects", "vcpkg", "vcpkginstalled",
                          "vendor", "vendored", "vendors"});
}

bool isLibraryFolder(std::string_view Name, const std::vector<FileTree::Entry> &Contents) {
  return std::ranges::any_of(Libraries, [&](const Library &Known) {
    return isNamedAfter(Name, Known.Folder) && holds(Contents, Known.Marker);
  });
}

bool isLibraryFile(std::string_view Name) {
  const std::string Lower = llvm::StringRef(Name).lower();
  const std::string_view Stem = std::string_view(Lower).substr(0, Lower.rfind('.'));
  return Lower == "json.hpp" || std::ranges::count(FileStems, Stem) != 0 ||
         std::ranges::any_of(FilePrefixes, [&](std::string_view Prefix) { return Stem.starts_with(Prefix); });
}

bool isBuildFolder(std::string_view Name, const std::vector<FileTree::Entry> &Contents) {
  const bool IsCMakeOutput = holds(Contents, "CMakeCache.txt") && !holds(Contents, "CMakeLists.txt");
  const bool IsUnityOutput = Name == "Library" && holds(Contents, "PackageCache");
  const bool IsUnrealOutput = Name == "Intermediate" && holds(Contents, "Build");
  return Name == "CMakeFiles" || IsCMakeOutput || IsUnityOutput || IsUnrealOutput ||
         holds(Contents, "meson-private") || holds(Contents, "CACHEDIR.TAG");
}

} // namespace revz
