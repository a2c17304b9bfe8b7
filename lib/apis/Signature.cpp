#include "lib/apis/Signature.h"

#include "lib/source/Error.h"

#include <algorithm>
#include <llvm/ADT/StringExtras.h>

namespace revz {

static constexpr size_t MaxNames = 1000;

const Slot *Signature::field(std::string_view Name) const {
  const auto Found = std::ranges::find(Slots, Name, &Slot::Field);
  return Found == Slots.end() ? nullptr : &*Found;
}

/// Splits at each Separator that stands outside brackets.
static std::vector<llvm::StringRef> splitOutside(llvm::StringRef Text, char Separator) {
  std::vector<llvm::StringRef> Parts;
  size_t Start = 0;
  int Depth = 0;
  for (size_t At = 0; At <= Text.size(); ++At) {
    if (At == Text.size() || (Text[At] == Separator && Depth == 0)) {
      Parts.push_back(Text.slice(Start, At).trim());
      Start = At + 1;
    } else {
      Depth += llvm::StringRef("[({").contains(Text[At]) - llvm::StringRef("])}").contains(Text[At]);
    }
  }
  return Parts;
}

static void expand(const std::string &Done, llvm::StringRef Rest, std::vector<std::string> &Names) {
  const size_t Open = Rest.find('['), Close = Rest.find(']');
  if (Open < Close && Close != llvm::StringRef::npos) {
    for (const llvm::StringRef Choice : llvm::split(Rest.slice(Open + 1, Close), '|'))
      expand(Done + Rest.take_front(Open).str() + Choice.trim().str(), Rest.drop_front(Close + 1), Names);
    return;
  }
  const std::string Name = Done + Rest.str();
  if (Name.empty() ||
      !llvm::all_of(Name, [](char C) { return llvm::isAlnum(C) || C == '_' || C == ':' || C == '.'; }))
    throw Error("'" + Name + "' is not a name");
  if (Names.size() == MaxNames)
    throw Error("a pattern may stand for at most " + std::to_string(MaxNames) + " names");
  Names.push_back(Name);
}

std::vector<std::string> expandNames(std::string_view Pattern) {
  std::vector<std::string> Names;
  for (const llvm::StringRef Choice : splitOutside(Pattern, '|'))
    expand("", Choice, Names);
  return Names;
}

static Slot parseSlot(llvm::StringRef Text, bool InStruct) {
  Slot Result;
  const auto [Head, Default] = Text.split('=');
  Result.Default = Default.trim();
  llvm::StringRef Rest = Head.trim();
  if (InStruct || Rest.contains(": ")) {
    const auto [Field, Meaning] = Rest.split(": ");
    Result.Field = expandNames(Field)[0];
    Rest = Meaning.trim();
    if (!Rest.empty() && !Rest.starts_with("$")) {
      Result.Type = expandNames(Rest)[0];
      return Result;
    }
  }
  if (Rest.consume_front("$")) {
    Result.Role = Rest.split(' ').first;
    Rest = Rest.split(' ').second.trim();
  }
  Result.IsNegated = Rest.consume_front("!");
  if (!Rest.empty() && Rest != "_")
    Result.Required = expandNames(Rest);
  return Result;
}

Signature parseSignature(std::string_view Text) {
  llvm::StringRef Rest = llvm::StringRef(Text).trim();
  Signature Result;
  const size_t Open = Rest.find_first_of("({");
  if (Open == llvm::StringRef::npos) {
    const auto [Names, Meaning] = Rest.split(": ");
    if (!Meaning.starts_with("$"))
      throw Error("expected 'name(arguments)', 'Type{fields}' or 'NAME: $role'");
    return {Signature::Form::Constant, expandNames(Names), {parseSlot(Meaning, false)}};
  }
  const bool IsStruct = Rest[Open] == '{';
  if (!Rest.consume_back(IsStruct ? "}" : ")"))
    throw Error(std::string("expected '") + (IsStruct ? "}" : ")") + "' at the end");
  llvm::StringRef Names = Rest.take_front(Open);
  Result.Kind = IsStruct                   ? Signature::Form::Struct
                : Names.consume_front(".") ? Signature::Form::Method
                                           : Signature::Form::Call;
  Result.Names = expandNames(Names);
  for (const llvm::StringRef Part : splitOutside(Rest.drop_front(Open + 1), ',')) {
    Result.IsOpen = Result.IsOpen || Part == "...";
    if (Part.empty() || Part == "...")
      continue;
    Result.Slots.push_back(parseSlot(Part, IsStruct));
    Result.Slots.back().IsPositional = !Result.IsOpen;
    if (Result.IsOpen && !IsStruct)
      throw Error("'...' must be the last argument");
  }
  return Result;
}

} // namespace revz
