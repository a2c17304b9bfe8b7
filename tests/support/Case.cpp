#include "tests/support/Case.h"

#include "lib/source/Disk.h"
#include "lib/source/Error.h"

#include <filesystem>
#include <git2.h>
#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace revz::test {

using llvm::StringRef;

static const char *const Fixtures = REVZ_ROOT "/fixtures/";

static std::vector<StringRef> linesOf(StringRef Text) {
  std::vector<StringRef> Lines;
  for (; !Text.empty(); Text = Text.split('\n').second)
    Lines.push_back(Text.split('\n').first);
  return Lines;
}

static Arguments wordsIn(StringRef Text, StringRef Separators) {
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words, Separators);
  return {Words.begin(), Words.end()};
}

Case::Case(const std::string &Name) : Path(Fixtures + Name + ".case") {
  std::string Text;
  if (readBytes(Path, Text))
    throw Error("cannot read " + Path);
  for (StringRef Line : linesOf(Text)) {
    if (Line.consume_front("=== ")) {
      Order.push_back(Line.trim().str());
    } else if (Order.empty()) {
      Header += Line.str() + "\n";
      if (Line.consume_front("$ "))
        Commands.push_back(wordsIn(Line, " "));
    } else if (!Line.empty() && !StringRef(" +-").contains(Line[0])) {
      throw Error(Path + ": a line of a file must start with ' ', '+' or '-': " + Line.str());
    } else {
      if (!Line.starts_with("+"))
        Before[Order.back()] += Line.substr(1).str() + "\n";
      if (!Line.starts_with("-"))
        After[Order.back()] += Line.substr(1).str() + "\n";
    }
  }
  if (Commands.empty() || Commands.back().empty() || Before.empty())
    throw Error(Path + " needs a `$ command` and a `=== file`");
}

bool Case::rewrites() const { return migrates() || llvm::is_contained(Commands.back(), "--fix"); }

/// The whole marker, its kind and its rules.
static const llvm::Regex &markerPattern() {
  static const llvm::Regex Pattern(
      " *(//|#|;) *(expect-unanalyzed|expect-note:|expect:)(( *,? *[a-z][a-z-]+)*)");
  return Pattern;
}

std::set<Marker> Case::markers() const {
  std::set<Marker> Markers;
  for (const auto &[File, Text] : Before) {
    int64_t Number = 0;
    for (StringRef Line : linesOf(Text)) {
      ++Number;
      for (llvm::SmallVector<StringRef> Parts; markerPattern().match(Line, &Parts);
           Line = Line.substr(Parts[0].end() - Line.begin())) {
        for (const std::string &Rule : Parts[2].ends_with(":") ? wordsIn(Parts[3], ", ") : Arguments{""})
          Markers.insert({File, Number, Parts[2].rtrim(':').str(), Rule});
      }
    }
  }
  return Markers;
}

FileMap Case::markedWith(const std::set<Marker> &Markers) const {
  FileMap Marked;
  for (const auto &[File, Text] : Before) {
    int64_t Number = 0;
    for (const StringRef Old : linesOf(Text)) {
      std::string Line = Old.str();
      while (markerPattern().match(Line))
        Line = markerPattern().sub("", Line);
      std::string Kind;
      for (auto It = Markers.lower_bound({File, ++Number}); It != Markers.lower_bound({File, Number + 1});
           ++It) {
        Line += It->Kind == Kind ? ", " + It->Rule
                                 : " // " + It->Kind + (It->Rule.empty() ? "" : ": " + It->Rule);
        Kind = It->Kind;
      }
      Marked[File] += Line + "\n";
    }
  }
  return Marked;
}

static std::string wholeDiff(const std::string &Old, const std::string &New) {
  std::string Text;
  const auto AddLine = [](const git_diff_delta *, const git_diff_hunk *, const git_diff_line *Line,
                          void *Out) {
    const std::string Content(Line->content, Line->content_len);
    *static_cast<std::string *>(Out) +=
        Line->origin == ' ' && Content == "\n" ? Content : Line->origin + Content;
    return 0;
  };
  git_libgit2_init();
  git_diff_options Options;
  git_diff_options_init(&Options, GIT_DIFF_OPTIONS_VERSION);
  Options.context_lines = Old.size();
  // Equal texts have no diff, so one gets a last line that is dropped again.
  const std::string Last = "\x01\n";
  const std::string Longer = New + Last;
  git_diff_buffers(Old.data(), Old.size(), nullptr, Longer.data(), Longer.size(), nullptr, &Options, nullptr,
                   nullptr, nullptr, AddLine, &Text);
  return Text.erase(Text.rfind("+" + Last), Last.size() + 1);
}

std::string Case::text(const FileMap &NewBefore, const FileMap &NewAfter) const {
  std::vector<std::string> Files = Order;
  for (const auto &Entry : NewAfter)
    if (!llvm::is_contained(Files, Entry.first))
      Files.push_back(Entry.first);
  std::string Text = Header;
  for (const std::string &File : Files)
    Text += "=== " + File + "\n" +
            wholeDiff(NewBefore.contains(File) ? NewBefore.at(File) : "",
                      NewAfter.contains(File) ? NewAfter.at(File) : "");
  return Text;
}

Arguments completed(Arguments Command) {
  if (Command.front() == "migrate")
    for (const char *Option : {"--write", "--partial"})
      if (!llvm::is_contained(Command, Option))
        Command.emplace_back(Option);
  Command.emplace_back("--format=json");
  return Command;
}

std::set<Marker> markersOf(const llvm::json::Object &Report) {
  std::set<Marker> Markers;
  for (const char *List : {"findings", "unanalyzed"}) {
    for (const llvm::json::Value &Entry : *Report.getArray(List)) {
      const llvm::json::Object &Fields = *Entry.getAsObject();
      const std::optional<StringRef> Level = Fields.getString("severity");
      Markers.insert({Fields.getString("path")->str(), *Fields.getInteger("line"),
                      !Level             ? "expect-unanalyzed"
                      : *Level == "note" ? "expect-note"
                                         : "expect",
                      Fields.getString("rule").value_or("").str()});
    }
  }
  return Markers;
}

std::vector<std::string> caseNames() {
  std::vector<std::string> Names;
  for (const auto &Entry : std::filesystem::recursive_directory_iterator(Fixtures))
    if (Entry.path().extension() == ".case")
      Names.push_back(Entry.path().lexically_relative(Fixtures).replace_extension());
  llvm::sort(Names);
  return Names;
}

void addTest(const char *Suite, std::string Name, std::function<void()> Body) {
  struct Runner : testing::Test {
    explicit Runner(std::function<void()> Body) : Body(std::move(Body)) {}
    void TestBody() override { Body(); }
    std::function<void()> Body;
  };
  std::ranges::replace_if(Name, [](char Letter) { return !llvm::isAlnum(Letter) && Letter != '/'; }, '_');
  testing::RegisterTest(Suite, Name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                        [Body = std::move(Body)]() -> testing::Test * { return new Runner(Body); });
}

} // namespace revz::test
