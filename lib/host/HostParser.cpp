// Parses each file alone. Its headers lend it their macros, and nothing else is needed: see Skeleton.h.
#include "lib/host/HostParser.h"

#include "lib/host/Conditionals.h"
#include "lib/host/CrossCheck.h"
#include "lib/host/HeaderMacros.h"
#include "lib/source/Paths.h"

#include <utility>

namespace revz {
namespace {

using namespace host;

class FileReader {
public:
  FileReader(const SourceFile &File, Sources &Files)
      : File(File), Files(Files), IsC(extensionOf(File.path()) == "c"),
        Text(withoutFalseEscapes(File.text())), Scanned(scan(Text)),
        Treatments(treatmentsOf(Scanned, Text, IsC)), Macros(Files), Path(Builder.intern(File.path())) {}

  Parsed parse(const std::vector<std::string> &Defines) && {
    findLiveDirectives();
    addIncludes();
    addDefines();
    addBranches();

    const SplicedText Input = splice(preambleOf(Defines, IsC));
    const Expansion Expanded = expand(Input, IsC);
    const ParsedTokens Code = parseTokens(Expanded.Tokens, Builder);
    Children.insert(Children.end(), Code.Declarations.begin(), Code.Declarations.end());
    const Range Whole{Path, 0, static_cast<uint32_t>(Text.size())};
    const uint32_t Root = Builder.add({.Kind = Op::File, .Whole = Whole, .Token = Whole}, Children);

    Parsed Result{.Gaps = crossCheck(File, Path, Scanned, Dead, Expanded, Code.Losses)};
    Result.Units.push_back(
        std::move(Builder).finish({.Lang = IsC ? Language::C : Language::Cpp, .Path = Path, .Root = Root}));
    return Result;
  }

private:
  void findLiveDirectives() {
    for (uint32_t Index = 0; Index < Scanned.Directives.size();) {
      const Directive &Line = Scanned.Directives[Index];
      Live.push_back(Index);
      if (Treatments[Index].Kind == Treatment::Dead)
        Dead.push_back({Path, Line.End, Scanned.Directives[Line.NextArm].Begin});
      Index = Treatments[Index].Kind == Treatment::Dead ? Line.NextArm : Index + 1;
    }
  }

  void add(Op Kind, std::string_view Name, std::string_view Detail, Range Whole, Range Token) {
    Children.push_back(Builder.add({.Kind = Kind,
                                    .Text = Builder.intern(Name),
                                    .Detail = Builder.intern(Detail),
                                    .Whole = Whole,
                                    .Token = Token}));
  }

  void addIncludes() {
    Macros.exclude(File);
    for (const uint32_t Index : Live) {
      const Directive &Line = Scanned.Directives[Index];
      if (Line.Kind != Directive::Include)
        continue;
      const std::string_view Spelling = Scanned.includedBy(Line, File.text());
      const std::optional<std::string> Resolved = Files.resolveInclude(Spelling, File.path());
      if (Resolved)
        Included[Index] = Macros.include(*Resolved);
      add(Op::Include, Spelling, Resolved.value_or(""), {Path, Line.Begin, Line.End},
          {Path, Scanned.operandsOf(Line).front().Begin, Line.End});
    }
    Macros.use(Scanned.Code, Text);
    Macros.use(Scanned.DirectiveTokens, Text);
  }

  void addDefines() {
    for (const uint32_t Index : Live) {
      const Directive &Line = Scanned.Directives[Index];
      if (Line.Kind != Directive::Define)
        continue;
      const std::span<const RawToken> Words = Scanned.operandsOf(Line);
      auto Last = Words.begin();
      if (Text[Words[0].End] == '(')
        Last = std::ranges::find(Words, tok::r_paren, &RawToken::Kind);
      const uint32_t Body = Words.end() - Last > 1 ? Last[1].Begin : Line.End;
      add(Op::Define, Words[0].in(Text), std::string_view(Text).substr(Body, Line.End - Body),
          {Path, Line.Begin, Line.End}, {Path, Words[0].Begin, Words[0].End});
    }
  }

  void addBranches() {
    const std::vector<Directive> &Lines = Scanned.Directives;
    for (const uint32_t If : Live) {
      if (Lines[If].Kind != Directive::If || isIncludeGuard(If, Scanned, Text))
        continue;
      std::string Otherwise;
      for (uint32_t Arm = If; Lines[Arm].Kind != Directive::Endif; Arm = Lines[Arm].NextArm) {
        const Directive &Line = Lines[Arm];
        const std::string Condition =
            Line.Kind == Directive::Else ? std::exchange(Otherwise, "") : conditionOf(Line, Scanned, Text);
        if (Line.Kind != Directive::Else)
          Otherwise += (Otherwise.empty() ? "!(" : " && !(") + Condition + ')';
        if (Treatments[Arm].Kind != Treatment::Dead)
          add(Op::Branch, Condition, "", {Path, Line.End, Lines[Line.NextArm].Begin},
              {Path, Line.Begin, Line.End});
      }
    }
  }

  SplicedText splice(std::string_view Preamble) {
    SplicedText Input;
    Input.append(Preamble);
    uint32_t Copied = 0;
    for (const uint32_t Index : Live) {
      const Directive &Line = Scanned.Directives[Index];
      if (Treatments[Index].Kind == Treatment::Keep)
        continue;
      Input.append(Path, Text, Copied, Line.Begin);
      Copied = Treatments[Index].Kind == Treatment::Dead ? Scanned.Directives[Line.NextArm].Begin : Line.End;
      if (Treatments[Index].Kind == Treatment::Fallback)
        Input.append("#else");
      for (const Extent Copy : {Treatments[Index].Suffix, Treatments[Index].Prefix})
        if (Copy) {
          Input.append(Path, Text, Scanned.Code[Copy.First].Begin, Scanned.Code[Copy.End - 1].End);
          Input.append("\n");
        }
      Macros.write(Included.lookup(Index), Input, Builder);
    }
    Input.append(Path, Text, Copied, static_cast<uint32_t>(Text.size()));
    return Input;
  }

  const SourceFile &File;
  Sources &Files;
  const bool IsC;
  const std::string Text;
  const Scan Scanned;
  const std::vector<Treatment> Treatments;
  HeaderMacros Macros;
  UnitBuilder Builder;
  const uint32_t Path;
  std::vector<uint32_t> Live; ///< The directives outside dead arms.
  std::vector<Range> Dead;
  llvm::DenseMap<uint32_t, Extent> Included; ///< The headers that each #include is the first to reach.
  std::vector<uint32_t> Children;
};

} // namespace

Parsed parseHost(const SourceFile &File, const std::vector<std::string> &Defines, Sources &Files) {
  return FileReader(File, Files).parse(Defines);
}

} // namespace revz
