#include "lib/apis/Tables.h"

#include "lib/flow/Syntax.h"
#include "lib/project/TomlReading.h"
#include "lib/source/Embedded.h"

namespace revz {
namespace {

using Keys = std::vector<llvm::StringRef>;

const Keys &roles() {
  static const Keys All{
      // Tests.
      "compare",
      "test",
      "not_depth",
      // Clears.
      "clear",
      "clear_flags",
      // Bias.
      "bias",
      "slope",
      "clamp",
      "bias_bits",
      "slope_bits",
      // Samplers and resolves.
      "sampler_compare",
      "filter",
      "address",
      "border",
      "reduction",
      "resolve",
      "depth_resolve",
      // Ranges and bounds.
      "range_min",
      "range_max",
      // Consumers of depth.
      "flags",
      "inverted",
      "layer_near",
      "layer_far",
  };
  return All;
}

/// Each `[[section]]` with its keys.
const std::map<llvm::StringRef, Keys> &sections() {
  static const std::map<llvm::StringRef, Keys> All{
      {"implicit",
       {"rule", "call", "on", "names", "types", "needs", "unless", "within", "what", "after", "instead",
        "advice"}},
      {"projection",
       {"calls", "range", "unless", "zero-to-one", "declared-in", "otherwise", "include", "instead", "before",
        "after", "review"}},
      {"projection-user", {"calls", "range", "unless", "zero-to-one", "declared-in", "review"}},
      {"format", {"fixed", "float", "views", "float-views", "type", "review"}},
      {"gl-library",
       {"includes", "loads", "binds", "test", "lookup", "declares", "convention", "fail", "needs"}},
      {"consumer", {"struct", "flag"}},
  };
  return All;
}

/// Adds the line to what Parse throws.
template <typename Parser>
auto parseAt(const toml::source_region &Where, std::string_view Text, Parser Parse) {
  try {
    return Parse(Text);
  } catch (const Error &Problem) {
    refuse(Where, Problem.what());
  }
}

std::vector<std::string> textsOf(const toml::node &Value) {
  return Value.is_array() ? listOf(&Value, textOf) : std::vector{textOf(Value)};
}

void readSignatures(const toml::node *Value, const char *Form, llvm::StringRef Bracket, ApiTable &Table) {
  if (!Value)
    return;
  for (const toml::node &Item : expect<toml::array>(*Value, "a list of strings")) {
    const std::string Text = textOf(Item);
    if (llvm::StringRef(Text).substr(Text.find_first_of("({"), 1) != Bracket)
      refuse(Item.source(), "expected " + quote(Form));
    Table.Signatures.push_back(parseAt(Item.source(), Text, parseSignature));
    for (const Slot &Part : Table.Signatures.back().Slots)
      if (!Part.Role.empty())
        choose(Part.Role, roles(), "role", Item.source());
  }
}

void readMirrors(const toml::node &Value, ApiTable &Table) {
  for (const auto &[Key, Targets] : expect<toml::table>(Value, "a table")) {
    const std::vector<std::string> Forward = parseAt(Key.source(), Key.str(), expandNames);
    bool IsFirst = true;
    for (const std::string &Target : textsOf(Targets)) {
      const bool IsExpression = Target.starts_with('(');
      const std::vector<std::string> Reversed =
          IsExpression ? std::vector{Target} : parseAt(Targets.source(), Target, expandNames);
      if (Forward.size() % Reversed.size() != 0)
        refuse(Targets.source(), "each name needs one mirror");
      for (size_t At = 0; At < Forward.size(); ++At) {
        const std::string_view Name = baseName(Forward[At]);
        const std::string Scope = Forward[At].substr(0, Forward[At].size() - Name.size());
        if (IsFirst)
          Table.Mirrors.push_back({Forward[At], Reversed[At % Reversed.size()], true});
        if (!IsExpression)
          Table.Mirrors.push_back({Scope + Reversed[At % Reversed.size()], std::string(Name), false});
      }
      IsFirst = false;
    }
  }
}

TableEntry readEntry(const toml::node &Value, const Keys &Known) {
  TableEntry Entry;
  for (const auto &[Key, Inner] : tableOf(Value, Known)) {
    Entry.Keys[std::string(Key.str())] = textsOf(Inner);
    if (Key.str() == "calls")
      for (const std::string &Text : textsOf(Inner))
        parseAt(Inner.source(), Text, parseSignature);
    if (Key.str() == "call")
      Entry.Call = parseAt(Inner.source(), textOf(Inner), parseSignature);
  }
  return Entry;
}

ApiTable readTable(const toml::node &Value) {
  Keys Known{"name", "marks", "setters", "default-tags", "calls", "structs", "constants", "mirror"};
  llvm::append_range(Known, llvm::make_first_range(sections()));
  const toml::table &Top = tableOf(Value, Known);
  ApiTable Table;
  Table.Name = Top.contains("name") ? textOf(Top.at("name")) : "The project's API";
  Table.HasSetters = Top.contains("setters") && expect<bool>(Top.at("setters"), "true or false").get();
  Table.Marks = listOf(Top.get("marks"), textOf);
  Table.DefaultTags = listOf(Top.get("default-tags"), textOf);
  readSignatures(Top.get("calls"), "name(arguments)", "(", Table);
  readSignatures(Top.get("structs"), "Type{fields}", "{", Table);
  readSignatures(Top.get("constants"), "NAME: $role", "", Table);
  if (const toml::node *Mirrors = Top.get("mirror"))
    readMirrors(*Mirrors, Table);
  for (const auto &[Name, SectionKeys] : sections())
    if (const toml::node *Entries = Top.get(Name))
      for (const toml::node &Entry : expect<toml::array>(*Entries, "[[" + Name.str() + "]] entries"))
        Table.Sections[Name.str()].push_back(readEntry(Entry, SectionKeys));
  return Table;
}

template <typename Map>
const typename Map::mapped_type &valueOrEmpty(const Map &Values, std::string_view Key) {
  static const typename Map::mapped_type Empty;
  const auto Found = Values.find(Key);
  return Found == Values.end() ? Empty : Found->second;
}

} // namespace

const std::vector<std::string> &TableEntry::list(std::string_view Key) const {
  return valueOrEmpty(Keys, Key);
}

const std::vector<TableEntry> &ApiTable::section(std::string_view Key) const {
  return valueOrEmpty(Sections, Key);
}

const Signature *ApiTable::structNamed(std::string_view Type) const {
  for (const Signature &Shape : Signatures)
    if (Shape.Kind == Signature::Form::Struct && llvm::is_contained(Shape.Names, Type))
      return &Shape;
  return nullptr;
}

std::vector<ApiTable> loadApiTables(const std::string &ConfigText) {
  std::vector<ApiTable> Tables;
  if (const toml::table Top = parseToml(ConfigText); Top.contains("api"))
    Tables.emplace_back(readTable(Top.at("api"))).IsProjects = true;
  for (const EmbeddedFile &File : embeddedFiles())
    if (File.Path.starts_with("rules/apis/"))
      Tables.push_back(readTable(toml::parse(File.Text, File.Path)));
  return Tables;
}

} // namespace revz
