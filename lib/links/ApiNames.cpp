#include "lib/links/ApiNames.h"

#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace revz {

static bool hasPrefix(std::string_view Name, std::initializer_list<std::string_view> Prefixes) {
  return llvm::any_of(Prefixes, [&](std::string_view Prefix) {
    return Name.size() > Prefix.size() && Name.starts_with(Prefix) && llvm::isUpper(Name[Prefix.size()]);
  });
}

static bool isOpenGlName(std::string_view Name) { return hasPrefix(Name, {"gl", "GL_", "glad", "glew"}); }

static bool isOtherApiName(std::string_view Name) {
  return hasPrefix(Name, {"vk", "VK_", "D3D_", "D3D11_", "D3D12_", "D3DRS_", "DXGI_", "wgpu", "WGPU", "MTL",
                          "SDL_GPU_", "XMMatrix", "D3DX"});
}

static bool isApiDepthName(std::string_view Name) {
  return mentions(Name, {"depth", "zenable", "zbuffer", "zfunc"}) &&
         mentions(Name, {"depth_test", "depthtest", "depth_buffer_bit", "depth_component", "depth_attachment",
                         "depth24", "depth32", "depth_stencil_attachment", "depthstencilattachment",
                         "depthstencilview", "depthattachment", "allow_depth", "bind_depth", "gldepth",
                         "glcleardepth", "autodepthstencil", "d3drs_z", "d3dclear_z"});
}

static bool setsUpDevice(std::string_view Name) {
  return Name.starts_with("gladLoad") ||
         isOneOf(Name,
                 {"glewInit", "gl3wInit", "glfwMakeContextCurrent", "SDL_GL_CreateContext", "eglMakeCurrent",
                  "glXMakeCurrent", "wglMakeCurrent", "glutCreateWindow", "vkCreateDevice",
                  "D3D12CreateDevice", "D3D11CreateDevice", "D3D11CreateDeviceAndSwapChain"});
}

static bool isUse(Node Place) {
  return Place.is(Op::Name) || Place.is(Op::Call) || Place.is(Op::Member) || Place.is(Op::Designator);
}

static bool selectsZeroToOne(Node Call) {
  return Call.is(Op::Call) && Call.argumentCount() == 2 && !mentions(Call.argument(1).text(), {"negative"});
}

ApiNames apiNamesIn(const Unit &Host) {
  ApiNames Found;
  for (uint32_t Text = 1; Text < Host.stringCount(); ++Text) {
    const std::string_view Name = Host.string(Text);
    const auto Any = [&](auto Accepts) {
      return llvm::any_of(Host.occurrences(Text), [&](uint32_t Id) { return Accepts(Node(&Host, Id)); });
    };
    Found.OpenGl += isOpenGlName(Name) && Any(isUse);
    Found.Other += isOtherApiName(Name) && Any(isUse);
    Found.OwnsDevice |= setsUpDevice(Name) && Any(isUse);
    if (Name.find("lipControl") != std::string_view::npos)
      Found.ControlsClip |= Any(selectsZeroToOne);
    if (!Found.TouchesDepth && isApiDepthName(Name) && Any(isUse))
      Found.TouchesDepth = Any([](Node Use) { return !Use.parent().is(Op::Call, "glDisable"); });
  }
  // These libraries draw with OpenGL, and their users need not name it.
  for (const Node Include : Host.root().children(Op::Include))
    Found.OpenGl += Include.text().starts_with("osg/") || Include.text().starts_with("QOpenGL");
  return Found;
}

} // namespace revz
