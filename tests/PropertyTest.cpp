// Each fixture again, saved, laid out or named in another way. A seed made of the case's name chooses how;
// REVZ_SEED varies it.
#include "lib/project/ConfigFile.h"
#include "lib/source/Paths.h"
#include "lib/source/Words.h"
#include "tests/support/Case.h"
#include "tests/support/Savings.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/xxhash.h>
#include <random>

namespace revz::test {
namespace {

using llvm::StringRef;
using Random = std::mt19937_64;

Random randomFor(const std::string &Name) {
  return Random(llvm::xxh3_64bits(Name + llvm::sys::Process::GetEnv("REVZ_SEED").value_or("")));
}

bool isCode(const std::string &Path) {
  return isOneOf(extensionOf(Path), {"c", "cpp", "h", "hpp", "vert", "frag", "comp", "geom", "vs", "fs",
                                     "glsl", "hlsl", "hlsli"});
}

template <typename Function> FileMap eachCodeFile(FileMap Files, Function Change) {
  for (auto &[Path, Text] : Files)
    if (isCode(Path))
      Text = Change(Text);
  return Files;
}

template <typename Function> std::string eachLine(StringRef Text, Function Change) {
  std::string Result;
  for (; !Text.empty(); Text = Text.split('\n').second)
    Result += Change(Text.split('\n').first) + "\n";
  return Result;
}

/// A finding without its place, which the changes here move.
using Verdict = std::tuple<std::string, std::string, std::string>;

struct Effect {
  FileMap Files;
  std::multiset<Verdict> Verdicts;
  std::set<std::string> ExactEdits; ///< Path, line and new text.
  size_t Gaps = 0;
};

Effect effectOf(const Case &Wanted, const FileMap &Files) {
  const Sandbox Box(Files);
  Effect Result;
  for (const Arguments &Command : Wanted.Commands) {
    const llvm::json::Object Report = Box.revz(completed(Command)).json();
    Result.Gaps += Report.getArray("unanalyzed")->size();
    for (const llvm::json::Value &Entry : *Report.getArray("findings")) {
      const llvm::json::Object &Found = *Entry.getAsObject();
      Result.Verdicts.emplace(*Found.getString("rule"), *Found.getString("severity"),
                              *Found.getString("fix"));
      for (const llvm::json::Value &Change : *Found.getArray("edits"))
        if (const llvm::json::Object &Fields = *Change.getAsObject(); Found.getString("fix") == "exact")
          Result.ExactEdits.insert(llvm::formatv("{0}:{1}: {2}", *Fields.getString("path"),
                                                 *Fields.getInteger("line"), *Fields.getString("text")));
    }
  }
  Result.Files = Box.files();
  Result.Files.erase(ConfigFileName);
  return Result;
}

std::string withForeignComment(const std::string &Text) {
  const size_t At = Text.starts_with("#version") ? Text.find('\n') + 1 : 0;
  // GBK, Shift-JIS with a backslash as a second byte, and Latin-1.
  return std::string(Text).insert(At, "// \xC9\xEE\xB6\xC8 \x95\x5C\x8E\xA6 caf\xE9\n");
}

FileMap withOddPaths(const FileMap &Files) {
  FileMap Moved;
  for (const auto &[Path, Text] : Files) {
    const size_t Dot = isCode(Path) ? Path.rfind('.') : Path.size();
    Moved["d\xC3\xA9j\xC3\xA0 vu/" + Path.substr(0, Dot) + StringRef(Path).substr(Dot).upper()] = Text;
  }
  return Moved;
}

void expectSameWhenSaved(const Case &Wanted, const Effect &Plain, Random &Dice) {
  const size_t Choice = Dice() % (savings().size() + 1);
  const Saving Way =
      Choice < savings().size() ? savings()[Choice] : Saving{"other encodings", withForeignComment};
  const bool Moves = Dice() % 2 == 0 && !Wanted.Before.contains(ConfigFileName) &&
                     llvm::all_of(llvm::drop_begin(Wanted.Commands.front()),
                                  [](StringRef Word) { return Word.starts_with("--"); });
  SCOPED_TRACE(std::string(Way.Name) + (Moves ? ", odd paths" : ""));
  const auto Save = [&](const FileMap &Files) {
    return Moves ? withOddPaths(eachCodeFile(Files, Way.Save)) : eachCodeFile(Files, Way.Save);
  };
  const Effect Saved = effectOf(Wanted, Save(Wanted.Before));
  EXPECT_EQ(Saved.Verdicts, Plain.Verdicts);
  EXPECT_EQ(Saved.Gaps, Plain.Gaps);
  // A line that is inserted at the very top goes above the comment.
  const auto Comparable = [&](const std::string &Text) {
    const std::string Comment = withForeignComment("");
    return Text.find(Comment) == std::string::npos
               ? Text
               : Comment + std::string(Text).erase(Text.find(Comment), Comment.size());
  };
  EXPECT_EQ(eachCodeFile(Saved.Files, Comparable), eachCodeFile(Save(Plain.Files), Comparable));
}

/// Tabs, mixed line ends, and spaces and line breaks after commas and parentheses.
std::string reformatted(const std::string &Text, Random &Dice) {
  if (StringRef(Text).contains("revz:") || StringRef(Text).contains("R\"") ||
      StringRef(Text).contains("\\\n"))
    return Text;
  return eachLine(Text, [&](StringRef Line) {
    std::string Result = Line.starts_with(" ") ? "\t" : "";
    const bool IsPlain = Line.find_first_of("#\"'[") == StringRef::npos && !Line.contains("//");
    for (const char Letter : Line.ltrim(' ')) {
      Result += Letter;
      if (IsPlain && (Letter == ',' || Letter == '('))
        Result += std::array{"", "", " ", "\n\t\t"}[Dice() % 4];
    }
    return Result + (Dice() % 2 == 0 ? "\r" : "");
  });
}

std::string withoutLayout(const std::string &Text) {
  std::string Code = eachLine(Text, [](StringRef Line) { return Line.split("// revz:").first.str(); });
  std::erase_if(Code, llvm::isSpace);
  return Code;
}

void expectSameWhenReformatted(const Case &Wanted, const Effect &Plain, Random &Dice) {
  SCOPED_TRACE("reformatted");
  const Effect Changed = effectOf(
      Wanted, eachCodeFile(Wanted.Before, [&](const std::string &Text) { return reformatted(Text, Dice); }));
  EXPECT_EQ(Changed.Verdicts, Plain.Verdicts);
  EXPECT_EQ(eachCodeFile(Changed.Files, withoutLayout), eachCodeFile(Plain.Files, withoutLayout));
}

using Names = std::map<std::string, std::string>;

std::string renamed(StringRef Text, const Names &NewNames) {
  std::string Result;
  while (!Text.empty()) {
    const size_t Length =
        Text.take_while([](char Letter) { return llvm::isAlnum(Letter) || Letter == '_'; }).size();
    const std::string Word = Text.take_front(std::max<size_t>(Length, 1)).str();
    Result += NewNames.contains(Word) ? NewNames.at(Word) : Word;
    Text = Text.drop_front(Word.size());
  }
  return Result;
}

/// Meaningless names for the initialized locals whose names are no field's, function's or file's too.
Names namesForLocals(const FileMap &Files) {
  std::string All;
  for (const auto &[Path, Text] : Files)
    All += " " + Path + "\n" + Text;
  const llvm::Regex Local("^ +(const )?[A-Za-z][A-Za-z0-9_:]* ([a-z][A-Za-z0-9_]*) = ");
  Names NewNames;
  for (const StringRef Line : llvm::split(All, '\n'))
    if (llvm::SmallVector<StringRef> Parts; Local.match(Line, &Parts)) {
      const std::string Name = Parts[2].str();
      if (!llvm::Regex("[.>:\"/]" + Name + "[^A-Za-z0-9_]|[^A-Za-z0-9_]" + Name + "([(\"/]|\\.[a-z]+\n)")
               .match(All))
        NewNames.try_emplace(Name, "q" + std::to_string(NewNames.size()) + "q");
    }
  return NewNames;
}

/// Without telling names revz may know less, but it must make no exact edit that it did not make before.
void expectNoNewEditWhenRenamed(const Case &Wanted, const Effect &Plain) {
  const Names NewNames = namesForLocals(Wanted.Before);
  Names OldNames;
  for (const auto &[Old, New] : NewNames)
    OldNames[New] = Old;
  if (NewNames.empty())
    return;
  const Effect Changed = effectOf(
      Wanted, eachCodeFile(Wanted.Before, [&](const std::string &Text) { return renamed(Text, NewNames); }));
  for (const std::string &Change : Changed.ExactEdits)
    EXPECT_TRUE(Plain.ExactEdits.contains(renamed(Change, OldNames)))
        << "with locals renamed: " << renamed(Change, OldNames);
}

[[maybe_unused]] const bool VariedRegistered = [] {
  for (const std::string &Name : caseNames())
    addTest("Varied", Name, [Name] {
      const Case Wanted(Name);
      const Effect Plain = effectOf(Wanted, Wanted.Before);
      Random Dice = randomFor(Name);
      expectSameWhenSaved(Wanted, Plain, Dice);
      expectSameWhenReformatted(Wanted, Plain, Dice);
      expectNoNewEditWhenRenamed(Wanted, Plain);
    });
  return true;
}();

} // namespace
} // namespace revz::test
