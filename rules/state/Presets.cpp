#include "rules/state/Presets.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"
#include "rules/state/Comparison.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <set>

namespace revz {
namespace {

using NameSet = std::set<std::string_view>;

/// The names that stand for one preset, and the sites that define it.
struct Family {
  Comparison Spelled;
  NameSet Names;
  std::vector<ComparisonSite *> Definitions;
};

bool declaresName(Node Named) {
  return Named.is(Op::Var) || Named.is(Op::Function) || Named.is(Op::Enumerator);
}
bool isUse(Node Named) {
  return Named.is(Op::Name) || Named.is(Op::Member) || Named.is(Op::Call) || Named.is(Op::Designator);
}
bool isIdentifierPart(char C) { return llvm::isAlnum(C) || C == '_'; }

class PresetFinder {
public:
  explicit PresetFinder(Analysis &Run) : Run(Run), Code(Run.Code) {}
  void add(std::vector<ComparisonSite> &Sites);

private:
  bool isPresetName(std::string_view Name, Comparison Spelled) const;
  void addNamesAround(Node Place, Family &Preset) const;
  Family familyOf(ComparisonSite &Definition) const;
  std::vector<Node> outsideUses(const Family &Preset) const;
  bool isOpposite(const Family &Preset, const Family &Other) const;
  std::optional<std::vector<Edit>> renaming(const Family &Preset) const;
  Site siteAtUse(Node Use, const Family &Preset) const;
  void switchUses(const Family &Preset);
  void rename(const Family &Preset);

  Analysis &Run;
  const Program &Code;
  std::set<const ComparisonSite *> Unchanged;
};

/// A name of the project's that spells the comparison, and is not the comparison itself.
bool PresetFinder::isPresetName(std::string_view Name, Comparison Spelled) const {
  if (!mentions(Name, {"less", "greater", "lequal", "gequal"}) || comparisonIn(Name) != Spelled)
    return false;
  const auto IsAlways = [](Node Other) { return hasWord(Other.text(), {"always", "never"}); };
  const auto Declares = [&](Node Named) {
    return declaresName(Named) && !(Named.is(Op::Enumerator) && findIn(Named.parent(), IsAlways));
  };
  return llvm::any_of(Code.named(Name), Declares);
}

void PresetFinder::addNamesAround(Node Place, Family &Preset) const {
  const auto Consider = [&](Node Named) {
    const bool IsCondition = Named.parent().is(Op::Select) && Named.parent()[0] == Named;
    if (!Named.is(Op::String) && !IsCondition && isPresetName(Named.text(), Preset.Spelled))
      Preset.Names.insert(Named.text());
  };
  if (const Node Statement = statementOf(Place); Statement.op() == Op::Var || Statement.op() >= Op::Return)
    Statement.walk(Consider);
  Consider(Place.enclosing(Op::Function));
}

Family PresetFinder::familyOf(ComparisonSite &Definition) const {
  Family Preset{comparisonIn(Definition.Value.text()), {}, {&Definition}};
  if (!Preset.Spelled.isDirected() || Definition.Found.Confidence != Fix::Exact)
    return Preset;
  addNamesAround(Definition.Value, Preset);
  Preset.Names.erase(Definition.Value.text());
  for (NameSet Done; Done.size() < Preset.Names.size();)
    for (const std::string_view Name : NameSet(Preset.Names))
      if (Done.insert(Name).second)
        for (const Node Use : Code.named(Name))
          if (isUse(Use))
            addNamesAround(Use, Preset);
  return Preset;
}

/// The uses that pick the preset, as opposed to those that define it or tie two of its names together.
std::vector<Node> PresetFinder::outsideUses(const Family &Preset) const {
  std::vector<Node> Uses;
  for (const std::string_view Name : Preset.Names)
    for (const Node Use : Code.named(Name)) {
      const Node Statement = statementOf(Use);
      const auto IsOtherName = [&](Node Part) {
        return Part.text() != Name && Preset.Names.contains(Part.text());
      };
      const bool IsWritten = assignedTo(wholeAccess(Use)) || Use.parent().is(Op::Unary, "&") ||
                             Use.parent().is(Op::Case) ||
                             (Use.parent().is(Op::Call) && Use.parent()[0] == Use &&
                              Use.parent().text() != "Get" && Use.parent().text() != "get");
      if (isUse(Use) && !IsWritten && !Preset.Names.contains(Use.enclosing(Op::Function).text()) &&
          !findIn(Statement, IsOtherName))
        Uses.push_back(Use);
    }
  return Uses;
}

/// Whether Other is defined by the same text, but for the direction.
bool PresetFinder::isOpposite(const Family &Preset, const Family &Other) const {
  const auto Mirrors = [](Node Ours, Node Theirs) {
    std::vector<std::string> Mirrored, Written;
    Ours.walk([&](Node Part) { Mirrored.push_back(mirrorSpelling(Part.text())); });
    Theirs.walk([&](Node Part) { Written.emplace_back(Part.text()); });
    return Mirrored == Written;
  };
  const auto DefinitionOf = [](const Family &Each) {
    const Node Value = Each.Definitions[0]->Value, Function = Value.enclosing(Op::Function);
    return Each.Names.contains(Function.text()) ? Function : statementOf(Value);
  };
  const Node Definition = DefinitionOf(Preset);
  return Preset.Definitions.size() == 1 && Other.Definitions.size() == 1 && declaresName(Definition) &&
         llvm::all_of(Preset.Names,
                      [&](std::string_view Name) { return Other.Names.contains(mirrorSpelling(Name)); }) &&
         Mirrors(Definition, DefinitionOf(Other));
}

/// Renames by text, so that comments and code that is not parsed follow. None if a name is taken, or is put
/// together by a macro.
std::optional<std::vector<Edit>> PresetFinder::renaming(const Family &Preset) const {
  std::vector<Edit> Edits;
  for (const std::string_view Name : Preset.Names) {
    const std::string NewName = mirrorSpelling(Name);
    std::set<std::string> Paths;
    for (const Node Named : Code.named(Name)) {
      if (Named.is(Op::String) || Run.Files.text(Named.token()) != Name || Code.occurs(NewName))
        return std::nullopt;
      Paths.insert(Named.token().Path);
    }
    for (const std::string &Path : Paths) {
      const std::string &Text = Run.Files.read(Path)->text();
      for (size_t At = Text.find(Name); At != std::string::npos; At = Text.find(Name, At + 1))
        if ((At == 0 || !isIdentifierPart(Text[At - 1])) && !isIdentifierPart(Text[At + Name.size()]))
          Edits.push_back(
              {{Path, static_cast<uint32_t>(At), static_cast<uint32_t>(At + Name.size())}, {NewName}});
    }
  }
  return Edits;
}

Site PresetFinder::siteAtUse(Node Use, const Family &Preset) const {
  Site Found = Preset.Definitions[0]->Found;
  Found.Because.insert(Found.Because.begin(), {Found.Where, "the preset's comparison is set here"});
  Found.Where = Use.has(FromMacro) ? Use.span() : Use.token();
  Found.Message = "the preset `" + std::string(Use.text()) + "` passes what is " +
                  (Preset.Spelled.Order == Ordering::Less ? "farther" : "nearer") + " under reverse-Z";
  Found.Advice = "Use `" + mirrorSpelling(Use.text()) + "`.";
  if (Found.Rule == "compare-op")
    Found.DepthSpace = Run.Linked.spaceOf(Use);
  return Found;
}

void PresetFinder::switchUses(const Family &Preset) {
  for (const Node Use : outsideUses(Preset)) {
    Site Found = siteAtUse(Use, Preset);
    Found.Edits = {{Use.token(), {mirrorSpelling(Use.text())}}};
    Run.Sites.push_back(std::move(Found));
  }
  Unchanged.insert(Preset.Definitions[0]);
}

void PresetFinder::rename(const Family &Preset) {
  std::optional<std::vector<Edit>> Edits = renaming(Preset);
  if (!Edits)
    return;
  std::vector<Site> Uses;
  std::set<Space> Spaces;
  for (const Node Use : outsideUses(Preset))
    Spaces.insert(Uses.emplace_back(siteAtUse(Use, Preset)).DepthSpace);
  for (const ComparisonSite *Definition : Preset.Definitions)
    llvm::append_range(*Edits, Definition->Found.Edits);
  // All the sites share all the edits, so they must be chosen together.
  const auto Share = [&](Site &Found) {
    Found.Edits = *Edits;
    if (!Spaces.empty())
      Found.DepthSpace = Spaces.size() > 1 ? Space::Both : *Spaces.begin();
  };
  for (ComparisonSite *Definition : Preset.Definitions)
    Share(Definition->Found);
  for (Site &Found : Uses) {
    Share(Found);
    Run.Sites.push_back(std::move(Found));
  }
}

void PresetFinder::add(std::vector<ComparisonSite> &Sites) {
  std::vector<Family> Families;
  for (ComparisonSite &Definition : Sites) {
    Family Preset = familyOf(Definition);
    const auto Same = llvm::find_if(Families, [&](const Family &Other) {
      return llvm::any_of(Preset.Names, [&](std::string_view Name) { return Other.Names.contains(Name); });
    });
    if (Same != Families.end()) {
      Same->Names.merge(Preset.Names);
      Same->Definitions.push_back(&Definition);
    } else if (!Preset.Names.empty()) {
      Families.push_back(std::move(Preset));
    }
  }
  for (const Family &Preset : Families) {
    if (llvm::any_of(Families, [&](const Family &Other) {
          return isOpposite(Preset, Other) && isOpposite(Other, Preset);
        }))
      switchUses(Preset);
    else
      rename(Preset);
  }
  for (ComparisonSite &Each : Sites)
    if (!Unchanged.contains(&Each))
      Run.Sites.push_back(std::move(Each.Found));
}

} // namespace

void addWithPresets(Analysis &Run, std::vector<ComparisonSite> Sites) { PresetFinder(Run).add(Sites); }

} // namespace revz
