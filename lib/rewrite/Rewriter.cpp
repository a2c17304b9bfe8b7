#include "lib/rewrite/Rewriter.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace revz {
namespace {

bool isInsertion(const Edit &Change) { return Change.Where.Begin == Change.Where.End; }

/// Source order, with insertions before a replacement at the same place and outer edits before inner ones.
/// Both are in one vector, whose order breaks ties.
bool precedes(const Edit &First, const Edit &Second) {
  const auto Key = [](const Edit &Change) {
    return std::tuple(std::string_view(Change.Where.Path), Change.Where.Begin, !isInsertion(Change),
                      ~Change.Where.End, &Change);
  };
  return Key(First) < Key(Second);
}

template <typename Predicate> bool copiesAny(const Edit &Change, Predicate Wanted) {
  return std::ranges::any_of(Change.Pieces, [&](const Piece &Part) {
    const Span *Copied = std::get_if<Span>(&Part);
    return Copied && Wanted(*Copied);
  });
}

bool bringsTextFromElsewhere(const Edit &Change) {
  return copiesAny(Change, [&](const Span &Copied) { return !Change.Where.contains(Copied); });
}

/// Gives each line break the file's line end, and each new line that is not empty its indentation.
std::string layOut(std::string_view NewText, const SourceFile &File, uint32_t Offset) {
  std::string Result;
  for (size_t Index = 0; Index < NewText.size(); ++Index) {
    if (NewText[Index] != '\n') {
      Result += NewText[Index];
      continue;
    }
    Result += lineBreakAt(File, Offset);
    if (!NewText.substr(Index).starts_with("\n\n"))
      Result += File.indentation(Offset);
  }
  return Result;
}

class Writer {
public:
  Writer(const std::vector<Edit> &Edits, Sources &Files) : Files(Files) {
    for (const Edit &Change : Edits)
      ByPath[Change.Where.Path].push_back(&Change);
    for (auto &[Path, Changes] : ByPath) {
      std::ranges::sort(Changes, [](const Edit *A, const Edit *B) { return precedes(*A, *B); });
      dropRepeats(Changes);
    }
  }

  std::map<std::string, EditedText> writeAll() {
    std::map<std::string, EditedText> Results;
    for (const auto &[Path, Changes] : ByPath) {
      Current = Path;
      copy({Path, 0, static_cast<uint32_t>(Files.read(Path)->text().size())});
      Results[Path] = std::exchange(Out, {});
    }
    return Results;
  }

  std::string write(const Span &Lines) {
    copy(Lines);
    return std::exchange(Out, {}).Text;
  }

private:
  void dropRepeats(std::vector<const Edit *> &Changes) {
    std::vector<const Edit *> Kept;
    for (const Edit *Change : Changes) {
      bool Repeats = false;
      for (auto It = Kept.rbegin(); It != Kept.rend() && (*It)->Where == Change->Where && !Repeats; ++It)
        Repeats = !isInsertion(*Change) || replacementOf(**It, Files) == replacementOf(*Change, Files);
      if (!Repeats)
        Kept.push_back(Change);
    }
    Changes = std::move(Kept);
  }

  /// Whether Change, which lies within Range, is made in the copy of Range that is being written.
  bool appliesIn(const Edit &Change, const Span &Range) const {
    if (Open.empty())
      return true;
    if (std::ranges::find(Open, &Change) != Open.end())
      return false;
    if (!isInsertion(Change))
      return Change.Where != Range || !bringsTextFromElsewhere(Change) ||
             (Open.back()->Where.contains(Range) && Open.back()->Where != Range);
    const uint32_t At = Change.Where.Begin;
    if (Range.Begin < At && At < Range.End)
      return true;
    // At the edge of a piece: once, and not if it is also the edge of the edit, where it stays outside.
    const Edit &Outer = *Open.back();
    const bool Interior = Outer.Where.contains(Range) && Outer.Where.Begin < At && At < Outer.Where.End;
    return Interior &&
           (At == Range.Begin || !copiesAny(Outer, [&](const Span &Next) { return Next.Begin == At; }));
  }

  void copy(const Span &Range) {
    uint32_t Done = Range.Begin;
    if (const auto Found = ByPath.find(Range.Path); Found != ByPath.end()) {
      auto It = std::ranges::lower_bound(Found->second, Range.Begin, {},
                                         [](const Edit *Change) { return Change->Where.Begin; });
      for (; It != Found->second.end() && (*It)->Where.Begin <= Range.End; ++It) {
        const Edit &Change = **It;
        if (Change.Where.Begin < Done || Change.Where.End > Range.End || !appliesIn(Change, Range))
          continue;
        keep({Range.Path, Done, Change.Where.Begin});
        make(Change);
        Done = Change.Where.End;
      }
    }
    keep({Range.Path, Done, Range.End});
  }

  void keep(const Span &Range) {
    remember(Range, /*Verbatim=*/true);
    Out.Text += Files.text(Range);
  }

  void make(const Edit &Change) {
    remember(Change.Where, /*Verbatim=*/false);
    Open.push_back(&Change);
    for (const Piece &Part : Change.Pieces) {
      if (const Span *Copied = std::get_if<Span>(&Part))
        copy(*Copied);
      else
        Out.Text += layOut(std::get<std::string>(Part), *Files.read(Change.Where.Path), Change.Where.Begin);
    }
    Open.pop_back();
  }

  /// A copy that an edit takes from elsewhere is not where the original went.
  void remember(const Span &Range, bool Verbatim) {
    const auto Encloses = [&](const Edit *Outer) { return Outer->Where.contains(Range); };
    if (Range.Path == Current && std::ranges::all_of(Open, Encloses))
      Out.Origins.push_back({Range.Begin, Range.End, static_cast<uint32_t>(Out.Text.size()), Verbatim,
                             Open.empty() ? Range.End : Open.front()->Where.End});
  }

  Sources &Files;
  std::map<std::string, std::vector<const Edit *>> ByPath;
  std::vector<const Edit *> Open;
  std::string Current;
  EditedText Out;
};

/// Moved holds the text that some edit takes to another place, with the edits in it.
bool conflict(const Edit &First, const Edit &Second, const std::vector<Span> &Moved, Sources &Files) {
  const Span &A = First.Where;
  const Span &B = Second.Where;
  if (A.End <= B.Begin || B.End <= A.Begin)
    return false;
  if (A == B)
    return replacementOf(First, Files) != replacementOf(Second, Files);
  const auto Keeps = [&](const Edit &Outer, const Span &Inner) {
    const auto Holds = [&](const Span &Copied) { return Copied.contains(Inner); };
    return Outer.Where.contains(Inner) && (copiesAny(Outer, Holds) || std::ranges::any_of(Moved, Holds));
  };
  return !Keeps(First, B) && !Keeps(Second, A);
}

std::vector<Span> movedText(const std::vector<Edit> &Edits) {
  std::vector<Span> Moved;
  for (const Edit &Change : Edits)
    for (const Piece &Part : Change.Pieces)
      if (const Span *Copied = std::get_if<Span>(&Part); Copied && !Change.Where.contains(*Copied))
        Moved.push_back(*Copied);
  return Moved;
}

} // namespace

std::span<const EditedText::Origin> EditedText::originsAround(uint32_t OldOffset) const {
  const auto First = std::ranges::upper_bound(Origins, OldOffset, {}, &Origin::OutermostEnd);
  if (First == Origins.end())
    return {};
  return {First, std::ranges::upper_bound(Origins, First->OutermostEnd, {}, &Origin::OutermostEnd)};
}

uint32_t EditedText::newOffset(uint32_t OldOffset) const {
  // Inner pieces are recorded after the edit that holds them.
  const std::span<const Origin> Around = originsAround(OldOffset);
  for (auto It = Around.rbegin(); It != Around.rend(); ++It)
    if (It->Begin <= OldOffset && OldOffset < It->End)
      return It->NewBegin + (It->Verbatim ? OldOffset - It->Begin : 0);
  return Text.size();
}

std::vector<std::pair<size_t, size_t>> findConflicts(const std::vector<Edit> &Edits, Sources &Files) {
  std::vector<size_t> Order(Edits.size());
  std::iota(Order.begin(), Order.end(), 0);
  std::ranges::sort(Order, [&](size_t A, size_t B) { return precedes(Edits[A], Edits[B]); });
  const std::vector<Span> Moved = movedText(Edits);
  std::vector<std::pair<size_t, size_t>> Conflicts;
  for (auto First = Order.begin(); First != Order.end(); ++First) {
    const Span &Where = Edits[*First].Where;
    for (auto Second = First + 1; Second != Order.end(); ++Second) {
      if (Edits[*Second].Where.Path != Where.Path || Edits[*Second].Where.Begin >= Where.End)
        break;
      if (conflict(Edits[*First], Edits[*Second], Moved, Files))
        Conflicts.emplace_back(*First, *Second);
    }
  }
  return Conflicts;
}

std::map<std::string, EditedText> applyEdits(const std::vector<Edit> &Edits, Sources &Files) {
  return Writer(Edits, Files).writeAll();
}

std::vector<std::string> editedLines(const std::vector<Span> &Runs, const std::vector<Edit> &Edits,
                                     Sources &Files) {
  Writer Edited(Edits, Files);
  std::vector<std::string> Texts;
  for (const Span &Lines : Runs)
    Texts.push_back(Edited.write(Lines));
  return Texts;
}

std::string replacementOf(const Edit &Change, Sources &Files) {
  std::string Result;
  for (const Piece &Part : Change.Pieces) {
    if (const Span *Copied = std::get_if<Span>(&Part))
      Result += Files.text(*Copied);
    else
      Result += layOut(std::get<std::string>(Part), *Files.read(Change.Where.Path), Change.Where.Begin);
  }
  return Result;
}

std::string_view lineBreakAt(const SourceFile &File, uint32_t Offset) {
  const std::string_view Text = File.text();
  size_t End = File.lineEnd(Offset);
  if (End == Text.size() && File.lineStart(Offset) > 0)
    End = File.lineEnd(File.lineStart(Offset) - 1);
  if (End == Text.size())
    return "\n";
  return Text.substr(End, Text.substr(End).starts_with("\r\n") ? 2 : 1);
}

} // namespace revz
