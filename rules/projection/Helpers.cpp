#include "rules/projection/Helpers.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/ProjectApis.h"

#include <deque>
#include <llvm/ADT/STLExtras.h>

namespace revz {

namespace {

/// ApiCalls remembers signatures by address, so they must outlive the rule.
struct Signatures {
  explicit Signatures(Analysis &) {}
  std::deque<Signature> Parsed;
};

struct BuildMacros {
  explicit BuildMacros(Analysis &) {}
  std::map<std::string, bool> IsSet;
};

} // namespace

static HelperCall describe(Node Call, const TableEntry &Entry, const Signature &Shape, size_t Position) {
  HelperCall Helper{.Call = Call, .Entry = &Entry};
  for (const auto &[At, Part] : llvm::enumerate(Shape.Slots)) {
    if (Part.Role == "near")
      Helper.Near = Call.argument(At);
    else if (Part.Role == "far")
      Helper.Far = Call.argument(At);
    else if (Part.Role == "extent")
      Helper.Extents.push_back(Call.argument(At));
    Helper.IsPerspective |= Part.Role == "aspect" || Part.Role == "extent";
  }
  if (Position < Entry.list("zero-to-one").size()) {
    const std::vector<std::string> Twins = expandNames(Entry.list("zero-to-one")[Position]);
    const auto Name =
        llvm::find_if(Shape.Names, [&](const std::string &Each) { return baseName(Each) == Call.text(); });
    Helper.ZeroToOneName = Twins[(Name - Shape.Names.begin()) % Twins.size()];
  }
  return Helper;
}

/// Other libraries have methods and functions of the same names. Without its qualifier, a call is the
/// library's only if the file includes the library.
static bool isOfLibrary(const Analysis &Run, Node Call, const Signature &Shape) {
  if (Shape.Kind == Signature::Form::Method || !Call[0].is(Op::Empty))
    return Shape.Kind == Signature::Form::Method;
  const std::string_view Library = qualifierOf(Shape.Names.front());
  if (Library.empty() || !Call.detail().empty())
    return true;
  return llvm::any_of(Run.Linked.unitsIncludedBy(Call.unit()), [&](const Unit *Host) {
    return llvm::any_of(Host->root().children(Op::Include),
                        [&](Node Include) { return hasWord(Include.text(), {Library}); });
  });
}

std::vector<HelperCall> findHelperCalls(Analysis &Run, std::string_view Section) {
  std::vector<HelperCall> Helpers;
  ApiCalls &Apis = Run.shared<ProjectApis>();
  for (const ApiTable &Table : Apis.tables()) {
    for (const TableEntry &Entry : Table.section(Section)) {
      for (const auto &[Position, Text] : llvm::enumerate(Entry.list("calls"))) {
        const Signature &Shape = Run.shared<Signatures>().Parsed.emplace_back(parseSignature(Text));
        for (const Node Call : Apis.callsOf(Table, Shape)) {
          if (Call.is(Op::Call) && (Table.IsProjects || isOfLibrary(Run, Call, Shape)))
            Helpers.push_back(describe(Call, Entry, Shape, Position));
        }
      }
    }
  }
  return Helpers;
}

static bool isBuildFile(std::string_view Path) {
  return isOneOf(fileNameOf(Path), {"CMakeLists.txt", "meson.build", "Makefile", "makefile", "BUILD",
                                    "SConstruct", "xmake.lua"}) ||
         fileNameOf(Path).starts_with("premake") ||
         isOneOf(extensionOf(Path), {"cmake", "vcxproj", "props", "pro", "pri", "mk", "bazel", "gn"});
}

static bool isSetByBuild(Analysis &Run, const std::string &Macro) {
  const auto [Slot, IsNew] = Run.shared<BuildMacros>().IsSet.try_emplace(Macro);
  if (IsNew)
    Slot->second =
        llvm::any_of(Run.Settings.Defines,
                     [&](const std::string &Define) { return Define.starts_with(Macro); }) ||
        llvm::any_of(Run.Files.paths(), [&](const std::string &Path) {
          return isBuildFile(Path) && Run.Files.read(Path)->text().find(Macro) != std::string::npos;
        });
  return Slot->second;
}

bool isDefinedFor(Analysis &Run, const Unit &Host, const std::string &Macro) {
  return llvm::any_of(Run.Code.named(Macro),
                      [&](Node Define) {
                        return Define.is(Op::Define) && Run.Linked.inOneProgram(Host, Define.unit());
                      }) ||
         isSetByBuild(Run, Macro);
}

ClipRange rangeOf(Analysis &Run, const HelperCall &Helper) {
  const std::string Macro = Helper.Entry->text("unless");
  // A suffix that names the range overrides the macro.
  const bool ObeysMacro = !Macro.empty() && !hasWord(Helper.Call.text(), {"no"});
  if (Helper.Entry->text("range") != "-1..1" || (ObeysMacro && isDefinedFor(Run, Helper.Call.unit(), Macro)))
    return ClipRange::ZeroToOne;
  return ClipRange::MinusOneToOne;
}

bool hasZeroToOneTwin(Analysis &Run, const HelperCall &Helper) {
  for (const std::string &Header : Helper.Entry->list("declared-in")) {
    const std::vector<std::string> &Copies = Run.Files.libraryHeaders(Header);
    if (!Copies.empty())
      return llvm::all_of(Copies, [&](const std::string &Text) {
        return Text.find(Helper.ZeroToOneName) != std::string::npos;
      });
  }
  return !Helper.ZeroToOneName.empty();
}

} // namespace revz
