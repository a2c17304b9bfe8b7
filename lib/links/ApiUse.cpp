#include "lib/links/ApiUse.h"

#include "lib/flow/program/Memo.h"
#include "lib/links/Access.h"
#include "lib/source/Paths.h"
#include "lib/source/SourceFile.h"
#include "lib/source/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <set>

namespace revz {

namespace {

class ApiUse {
public:
  ApiUse(const HostPrograms &Hosts, const ShaderMap &Shaders, Sources &Files);
  UnitApi of(const Unit &Code);

private:
  /// What holds for every unit of one set of programs.
  struct Surroundings {
    ApiNames Sum;
    Answer UsesDepth = Answer::Unknown;
    Memo<std::string_view, ApiFamily> ByFolder;
    std::optional<ApiFamily> OfShaders;
  };

  Surroundings &around(const Unit &Code);
  Answer usesDepth(const ProgramSet &Programs) const;
  ApiFamily dialectOf(const Unit &Shader);
  ApiFamily dialectBeside(const Unit &Shader);
  ApiFamily dialectOfShaders(const Unit &Host);
  ApiFamily familyOf(const Unit &Code);

  const HostPrograms &Hosts;
  const ShaderMap &Shaders;
  Sources &Files;
  std::vector<ApiNames> ByProgram;
  ApiNames Everywhere;
  std::map<llvm::SmallVector<unsigned>, Surroundings> BySet;
  Memo<std::string_view, ApiFamily> Families;
};

} // namespace

static void add(ApiNames &Sum, const ApiNames &More) {
  Sum.OpenGl += More.OpenGl;
  Sum.Other += More.Other;
  Sum.TouchesDepth |= More.TouchesDepth;
  Sum.OwnsDevice |= More.OwnsDevice;
  Sum.ControlsClip |= More.ControlsClip;
}

/// A few names of a second API, as interop code has, make no second back end.
static ApiFamily prevailingApi(const ApiNames &Names) {
  constexpr unsigned Dominance = 8;
  if (Names.OpenGl + Names.Other == 0)
    return ApiFamily::Unknown;
  if (Names.OpenGl > Dominance * Names.Other)
    return ApiFamily::OpenGl;
  return Names.Other > Dominance * Names.OpenGl ? ApiFamily::Other : ApiFamily::Mixed;
}

static const ApiNames &namesIn(const HostPrograms::File &Host) { return Host.Units.front()->info().Api; }

ApiUse::ApiUse(const HostPrograms &Hosts, const ShaderMap &Shaders, Sources &Files)
    : Hosts(Hosts), Shaders(Shaders), Files(Files), ByProgram(Hosts.count()) {
  for (const HostPrograms::File &Host : Hosts.files()) {
    for (const unsigned Program : Host.Programs.set_bits())
      add(ByProgram[Program], namesIn(Host));
    add(Everywhere, namesIn(Host));
  }
}

/// The unit's programs taken together, or the whole repository if they call no API.
ApiUse::Surroundings &ApiUse::around(const Unit &Code) {
  const ProgramSet &Programs = Shaders.programsOf(Code);
  const auto [Entry, IsNew] = BySet.try_emplace(llvm::to_vector(Programs.set_bits()));
  Surroundings &Found = Entry->second;
  if (!IsNew)
    return Found;
  for (const unsigned Program : Programs.set_bits())
    add(Found.Sum, ByProgram[Program]);
  if (prevailingApi(Found.Sum) == ApiFamily::Unknown)
    add(Found.Sum, Everywhere);
  Found.UsesDepth = usesDepth(Programs);
  return Found;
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

/// Back ends keep their shaders apart, so the others in the folder may tell.
ApiFamily ApiUse::dialectBeside(const Unit &Shader) {
  return around(Shader).ByFolder.get(folderOf(Shader.path()), [&] {
    std::set<ApiFamily> Beside;
    for (const Unit *Other : Shaders.shadersOf(Shaders.programsOf(Shader)))
      if (folderOf(Other->path()) == folderOf(Shader.path()))
        Beside.insert(dialectOf(*Other));
    Beside.erase(ApiFamily::Unknown);
    return Beside.size() == 1 ? *Beside.begin() : ApiFamily::Mixed;
  });
}

ApiFamily ApiUse::dialectOfShaders(const Unit &Host) {
  std::optional<ApiFamily> &Found = around(Host).OfShaders;
  if (Found)
    return *Found;
  for (const Unit *Shader : Shaders.shadersOf(Shaders.programsOf(Host)))
    if (const ApiFamily Its = dialectOf(*Shader); Its != ApiFamily::Unknown)
      return Found.emplace(Its);
  return Found.emplace(ApiFamily::Unknown);
}

ApiFamily ApiUse::familyOf(const Unit &Code) {
  if (Code.info().Engine != Dialect::Plain)
    return ApiFamily::Other;
  ApiFamily Family = prevailingApi(around(Code).Sum);
  if (Family == ApiFamily::Mixed || Family == ApiFamily::Unknown) {
    const ApiFamily Own = Code.isShader() ? dialectOf(Code) : prevailingApi(Code.info().Api);
    if (Own != ApiFamily::Unknown)
      Family = Own;
  }
  if (Family == ApiFamily::Mixed && Code.isShader())
    return dialectBeside(Code);
  if (Family == ApiFamily::Unknown && !Code.isShader())
    return dialectOfShaders(Code);
  return Family;
}

Answer ApiUse::usesDepth(const ProgramSet &Programs) const {
  bool AllInView = Programs.any();
  for (const unsigned Program : Programs.set_bits()) {
    if (ByProgram[Program].TouchesDepth)
      return Answer::Yes;
    AllInView &= Hosts.hasEntry(Program) && ByProgram[Program].OwnsDevice;
  }
  // A context that is set up for a program with depth gets a new clip range, whoever else uses it.
  for (const HostPrograms::File &Host : Hosts.files())
    if (AllInView && Host.Programs.anyCommon(Programs) && namesIn(Host).OwnsDevice &&
        namesIn(Host).OpenGl > 0)
      for (const unsigned Other : Host.Programs.set_bits())
        AllInView &= !ByProgram[Other].TouchesDepth;
  return AllInView ? Answer::No : Answer::Unknown;
}

UnitApi ApiUse::of(const Unit &Code) {
  const ApiFamily Family = Families.get(Code.path(), [&] { return familyOf(Code); });
  const Surroundings &Around = around(Code);
  const bool IsSymmetric = Family == ApiFamily::OpenGl && !Around.Sum.ControlsClip;
  return {Family, IsSymmetric ? ClipRange::MinusOneToOne : ClipRange::ZeroToOne, Around.UsesDepth};
}

std::vector<UnitApi> apisOf(std::span<const Unit> Units, const HostPrograms &Hosts, const ShaderMap &Shaders,
                            Sources &Files) {
  ApiUse Uses(Hosts, Shaders, Files);
  std::vector<UnitApi> Apis;
  for (const Unit &Each : Units)
    Apis.push_back(Uses.of(Each));
  return Apis;
}

} // namespace revz
