#include "lib/project/ConfigFile.h"

#include "lib/project/PathPatterns.h"
#include "lib/project/TomlReading.h"
#include "lib/source/Embedded.h"
#include "lib/source/Error.h"
#include "lib/source/Paths.h"

#include <algorithm>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <sstream>

namespace revz {
namespace {

constexpr int64_t Version = 1;

std::string pathOf(const toml::node &Value) {
  std::string Path = normalPath(textOf(Value));
  if (Path.starts_with('/') || isWithin(Path, ".."))
    refuse(Value.source(), quote(Path) + " must be a path inside the project, from its root");
  return Path;
}

std::string patternOf(const toml::node &Value) {
  std::vector<std::string> Patterns{textOf(Value)};
  std::ranges::replace(Patterns[0], '\\', '/');
  try {
    const PathPatterns Checked(Patterns);
  } catch (const Error &Problem) {
    refuse(Value.source(), Problem.what());
  }
  return Patterns[0];
}

/// Every rule has a page.
void requireRule(std::string_view Name, const toml::source_region &Where) {
  std::vector<llvm::StringRef> Rules;
  for (const EmbeddedFile &Page : embeddedFiles())
    if (llvm::StringRef Rule = Page.Path; Rule.consume_front("docs/rules/") && Rule.consume_back(".md"))
      if (Rule != "README")
        Rules.push_back(Rule);
  choose(Name, Rules, "rule", Where);
}

void requireVersion(const toml::node *Value) {
  const int64_t Written = Value ? expect<int64_t>(*Value, "a whole number").get() : Version;
  if (Written > Version)
    refuse(Value->source(), "version " + std::to_string(Written) +
                                " needs a newer revz; this one reads version " + std::to_string(Version));
  if (Written < Version)
    refuse(Value->source(), "there is no version " + std::to_string(Written));
}

Convention conventionOf(const toml::node *Value) {
  if (!Value)
    return Convention::Unknown;
  const size_t Chosen = choose(textOf(*Value), {"forward", "reversed"}, "convention", Value->source());
  return Chosen == 0 ? Convention::Forward : Convention::Reversed;
}

void readDepth(const toml::node &Value, Config &Settings) {
  const toml::table &Depth = tableOf(Value, {"scene", "shadow"});
  Settings.Scene = conventionOf(Depth.get("scene"));
  Settings.Shadow = conventionOf(Depth.get("shadow"));
}

void readSeverities(const toml::node &Value, Config &Settings) {
  static constexpr std::optional<Severity> Levels[] = {Severity::Error, Severity::Warning, Severity::Note,
                                                       std::nullopt};
  for (const auto &[Rule, Level] : expect<toml::table>(Value, "a table")) {
    requireRule(Rule.str(), Rule.source());
    Settings.Severities[std::string(Rule.str())] =
        Levels[choose(textOf(Level), {"error", "warning", "note", "off"}, "severity", Level.source())];
  }
}

void readAllowances(const toml::node &Value, Config &Settings) {
  for (const toml::node &Item : expect<toml::array>(Value, "[[allow]] entries")) {
    const toml::table &Entry = tableOf(Item, {"path", "rule"});
    if (Entry.size() != 2)
      refuse(Entry.source(), "an allow entry needs a path and a rule");
    requireRule(textOf(Entry.at("rule")), Entry.at("rule").source());
    Settings.Allowed.push_back({pathOf(Entry.at("path")), textOf(Entry.at("rule"))});
  }
}

/// Changes a configuration in place, since writing the parsed table out again would lose its comments.
class Recorder {
public:
  explicit Recorder(const std::string &Old)
      : Text(Old), LineEnd(Old.find("\r\n") == std::string::npos ? "\n" : "\r\n") {
    if (Text.empty())
      Text = "version = " + std::to_string(Version) + LineEnd;
  }

  void setDepth(const std::string &Key, Convention Value) {
    if (Value == Convention::Unknown)
      return;
    const std::string Spelled = Value == Convention::Forward ? "\"forward\"" : "\"reversed\"";
    const toml::table Top = parseToml(Text);
    const toml::table *Depth = Top.get_as<toml::table>("depth");
    if (!Depth)
      append("[depth]" + LineEnd + Key + " = " + Spelled);
    else if (const toml::node *Old = Depth->get(Key); !Old)
      addKey(*Depth, Key + " = " + Spelled);
    else if (conventionOf(Old) != Value)
      Text.replace(offsetOf(Old->source().begin), offsetOf(Old->source().end) - offsetOf(Old->source().begin),
                   Spelled);
  }

  void allow(const Allowance &Entry) {
    const std::string Path = "path = " + tomlString(Entry.Path), Rule = "rule = " + tomlString(Entry.Rule);
    const toml::table Top = parseToml(Text);
    const toml::array *List = Top.get_as<toml::array>("allow");
    if (List && (List->empty() || List->front().as_table()->is_inline()))
      Text.insert(offsetOf(List->source().begin) + 1, "{ " + Path + ", " + Rule + " }, ");
    else
      append("[[allow]]" + LineEnd + Path + LineEnd + Rule);
  }

  std::string Text;

private:
  static std::string tomlString(const std::string &Value) {
    std::ostringstream Out;
    Out << toml::toml_formatter(toml::value(Value), toml::format_flags::allow_unicode_strings);
    return Out.str();
  }

  /// toml++ counts columns in code points.
  size_t offsetOf(const toml::source_position &Where) const {
    size_t At = 0;
    for (size_t Line = 1; Line < Where.line; ++Line)
      At = Text.find('\n', At) + 1;
    for (size_t Column = 1; Column < Where.column; ++Column)
      At += llvm::getNumBytesForUTF8(Text[At]);
    return At;
  }

  void endLastLine() {
    if (!Text.ends_with('\n'))
      Text += LineEnd;
  }

  void append(const std::string &Table) {
    endLastLine();
    Text += LineEnd + Table + LineEnd;
  }

  void addKey(const toml::table &Depth, const std::string &Pair) {
    const size_t Start = offsetOf(Depth.source().begin);
    if (Depth.is_inline()) {
      Text.insert(Start + 1, " " + Pair + (Depth.empty() ? " " : ","));
      return;
    }
    toml::source_position Last = Depth.source().begin;
    for (const auto &[Key, Value] : Depth)
      Last = std::max(Last, Value.source().end);
    endLastLine();
    const bool HasHeader = Text[Start] == '[';
    Text.insert(Text.find('\n', offsetOf(Last)) + 1, (HasHeader ? "" : "depth.") + Pair + LineEnd);
  }

  std::string LineEnd;
};

} // namespace

Config parseConfig(const std::string &Text) {
  const toml::table Top = parseToml(Text);
  // A newer version has keys of its own, so this comes first.
  requireVersion(Top.get("version"));
  tableOf(Top, {"version", "exclude", "own-code", "include-paths", "defines", "baseline", "portable", "depth",
                "rules", "allow", "api"});

  Config Settings;
  Settings.Text = Text;
  Settings.Excludes = listOf(Top.get("exclude"), patternOf);
  Settings.OwnCode = listOf(Top.get("own-code"), pathOf);
  Settings.IncludePaths = listOf(Top.get("include-paths"), pathOf);
  Settings.Defines = listOf(Top.get("defines"), textOf);
  if (const toml::node *Baseline = Top.get("baseline"))
    Settings.Baseline = pathOf(*Baseline);
  if (const toml::node *Portable = Top.get("portable"))
    Settings.Portable = expect<bool>(*Portable, "true or false").get();
  if (const toml::node *Depth = Top.get("depth"))
    readDepth(*Depth, Settings);
  if (const toml::node *Rules = Top.get("rules"))
    readSeverities(*Rules, Settings);
  if (const toml::node *Allow = Top.get("allow"))
    readAllowances(*Allow, Settings);
  return Settings;
}

std::string recordInConfig(const std::string &Text, Convention Scene, Convention Shadow,
                           const std::vector<Allowance> &Allowed) {
  std::vector<Allowance> Recorded = parseConfig(Text).Allowed;
  Recorder File(Text);
  File.setDepth("scene", Scene);
  File.setDepth("shadow", Shadow);
  for (const Allowance &Entry : Allowed)
    if (!llvm::is_contained(Recorded, Entry)) {
      File.allow(Entry);
      Recorded.push_back(Entry);
    }
  return File.Text;
}

} // namespace revz
