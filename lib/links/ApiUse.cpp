#include "lib/links/ApiUse.h"

#include "lib/links/Access.h"
#include "lib/source/SourceFile.h"
#include "lib/source/Words.h"

#include <llvm/ADT/StringExtras.h>

#include <llvm/Support/Path.h>
#include <set>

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

void ApiUse::Traits::add(const Traits &Other) {
  OpenGlNames += Other.OpenGlNames;
  OtherNames += Other.OtherNames;
  TouchesDepth |= Other.TouchesDepth;
  OwnsDevice |= Other.OwnsDevice;
  ControlsClip |= Other.ControlsClip;
}

/// A few names of a second API, as interop code has, make no second back end.
ApiFamily ApiUse::Traits::api() const {
  constexpr unsigned Dominance = 8;
  if (OpenGlNames + OtherNames == 0)
    return ApiFamily::Unknown;
  if (OpenGlNames > Dominance * OtherNames)
    return ApiFamily::OpenGl;
  return OtherNames > Dominance * OpenGlNames ? ApiFamily::Other : ApiFamily::Mixed;
}

ApiUse::Traits ApiUse::scan(const Unit &Code) {
  Traits Found;
  for (uint32_t Text = 1; Text < Code.stringCount(); ++Text) {
    const std::string_view Name = Code.string(Text);
    const auto Any = [&](auto Accepts) {
      return llvm::any_of(Code.occurrences(Text), [&](uint32_t Id) { return Accepts(Node(&Code, Id)); });
    };
    if (!Any(isUse))
      continue;
    Found.OpenGlNames += isOpenGlName(Name);
    Found.OtherNames += isOtherApiName(Name);
    Found.OwnsDevice |= setsUpDevice(Name);
    if (Name.find("lipControl") != std::string_view::npos)
      Found.ControlsClip |= Any(selectsZeroToOne);
    if (!Found.TouchesDepth && isApiDepthName(Name))
      Found.TouchesDepth = Any([](Node Use) { return !Use.parent().is(Op::Call, "glDisable"); });
  }
  // These libraries draw with OpenGL, and their users need not name it.
  for (const Node Include : Code.root().children(Op::Include))
    Found.OpenGlNames += Include.text().starts_with("osg/") || Include.text().starts_with("QOpenGL");
  return Found;
}

const ApiUse::Traits &ApiUse::ofFile(const HostPrograms::File &Host) {
  const auto [Slot, IsNew] = FileTraits.try_emplace(&Host);
  if (IsNew)
    for (const Unit *Code : Host.Units)
      Slot->second.add(scan(*Code));
  return Slot->second;
}

const ApiUse::Traits &ApiUse::ofProgram(unsigned Program) {
  const auto [Slot, IsNew] = ProgramTraits.try_emplace(Program);
  if (IsNew)
    for (const HostPrograms::File &Host : Hosts.files())
      if (Host.Programs.test(Program))
        Slot->second.add(ofFile(Host));
  return Slot->second;
}

/// The unit's programs taken together, or the whole repository if they call no API.
ApiUse::Traits ApiUse::around(const Unit &Code) {
  Traits Sum;
  for (const unsigned Program : Shaders.programsOf(Code).set_bits())
    Sum.add(ofProgram(Program));
  if (Sum.api() == ApiFamily::Unknown)
    for (const HostPrograms::File &Host : Hosts.files())
      Sum.add(ofFile(Host));
  return Sum;
}

static bool usesVulkanGlsl(const Unit &Shader) {
  for (const char *Name : {"set", "push_constant", "input_attachment_index", "constant_id"})
    if (llvm::any_of(Shader.named(Name), [](Node Found) { return Found.is(Op::Tag); }))
      return true;
  return !Shader.named("gl_VertexIndex").empty() || !Shader.named("gl_InstanceIndex").empty();
}

static bool hasLooseUniform(const Unit &Shader) {
  return llvm::any_of(Shader.root().children(Op::Var), [](Node Global) {
    const std::string_view Type = Global.detail();
    return Global.tag("uniform") && (Type.starts_with("mat") || Type.starts_with("vec") || Type == "float");
  });
}

/// What a shader's own text says. Unknown if both OpenGL and Vulkan would take it.
ApiFamily ApiUse::dialectOf(const Unit &Shader) {
  if (Shader.info().Lang == Language::Hlsl || Shader.info().Engine != Dialect::Plain ||
      usesVulkanGlsl(Shader))
    return ApiFamily::Other;
  if (hasLooseUniform(Shader))
    return ApiFamily::OpenGl;
  const SourceFile *File = Files.read(std::string(Shader.path()));
  llvm::StringRef Version = (File ? llvm::StringRef(File->text()) : "").split("#version").second.ltrim();
  unsigned Number = 0;
  constexpr unsigned FirstUsualForVulkan = 440;
  return !Version.consumeInteger(10, Number) && Number < FirstUsualForVulkan ? ApiFamily::OpenGl
                                                                             : ApiFamily::Unknown;
}

ApiFamily ApiUse::apiOf(const Unit &Code) {
  if (const auto Found = Families.find(std::string(Code.path())); Found != Families.end())
    return Found->second;
  ApiFamily Family = around(Code).api();
  if (Code.info().Engine != Dialect::Plain) {
    Family = ApiFamily::Other;
  } else if (Family == ApiFamily::Mixed || Family == ApiFamily::Unknown) {
    const ApiFamily Own = Code.isShader() ? dialectOf(Code) : scan(Code).api();
    if (Own != ApiFamily::Unknown)
      Family = Own;
  }
  // Back ends keep their shaders apart, so the others in the folder may tell.
  if (Family == ApiFamily::Mixed && Code.isShader()) {
    std::set<ApiFamily> Beside;
    for (const Unit *Other : Shaders.shadersOf(Shaders.programsOf(Code)))
      if (llvm::sys::path::parent_path(Other->path()) == llvm::sys::path::parent_path(Code.path()))
        Beside.insert(dialectOf(*Other));
    Beside.erase(ApiFamily::Unknown);
    Family = Beside.size() == 1 ? *Beside.begin() : Family;
  }
  if (Family == ApiFamily::Unknown && !Code.isShader())
    for (const Unit *Shader : Shaders.shadersOf(Shaders.programsOf(Code)))
      if (Family == ApiFamily::Unknown)
        Family = dialectOf(*Shader);
  return Families[std::string(Code.path())] = Family;
}

ClipRange ApiUse::clipRangeOf(const Unit &Code) {
  return apiOf(Code) == ApiFamily::OpenGl && !around(Code).ControlsClip ? ClipRange::MinusOneToOne
                                                                        : ClipRange::ZeroToOne;
}

Answer ApiUse::usesDepth(const Unit &Code) {
  const ProgramSet &Programs = Shaders.programsOf(Code);
  bool AllInView = Programs.any();
  for (const unsigned Program : Programs.set_bits()) {
    if (ofProgram(Program).TouchesDepth)
      return Answer::Yes;
    AllInView &= Hosts.hasEntry(Program) && ofProgram(Program).OwnsDevice;
  }
  // A context that is set up for a program with depth gets a new clip range, whoever else uses it.
  for (const HostPrograms::File &Host : Hosts.files())
    if (AllInView && Host.Programs.anyCommon(Programs) && ofFile(Host).OwnsDevice &&
        ofFile(Host).OpenGlNames > 0)
      for (const unsigned Other : Host.Programs.set_bits())
        AllInView &= !ofProgram(Other).TouchesDepth;
  return AllInView ? Answer::No : Answer::Unknown;
}

} // namespace revz
