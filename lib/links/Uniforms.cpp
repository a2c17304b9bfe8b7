#include "lib/links/Uniforms.h"

#include "lib/flow/Search.h"
#include "lib/links/Access.h"
#include "lib/links/Layout.h"
#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

/// The variable that receives the result of the statement around Place, or on which it calls a method.
static Node receiverOf(const Program &Code, Node Place) {
  const Node Statement = statementOf(Place);
  if (Statement.is(Op::Var))
    return Statement;
  Node Target = Statement[0];
  if (Statement.is(Op::Call) && Target.is(Op::Empty)) {
    if (!mentions(Statement.text(), {"shadersource", "attachshader"}) ||
        isWithin(Place, Statement.argument(0)))
      return {};
    Target = Statement.argument(0);
  } else if (!Statement.is(Op::Call) && !Statement.is(Op::Assign)) {
    return {};
  }
  for (Target = objectOf(Target); Target.is(Op::Index);)
    Target = Target[0];
  return Code.declarationOf(Target);
}

const std::vector<Node> &Uniforms::holdersOf(const Unit &Shader) {
  const auto [Slot, IsNew] = Holders.try_emplace(&Shader);
  std::vector<Node> &Found = Slot->second;
  if (!IsNew)
    return Found;
  // Source text, shader object, program: each step takes the one before as an argument.
  std::vector<Node> Wave = Shaders.mentionsOf(Shader);
  for (int Step = 0; Step < 3; ++Step) {
    std::vector<Node> Next;
    for (const Node Place : Wave) {
      const Node Holder = receiverOf(Code, Place);
      if (!Holder || llvm::is_contained(Found, Holder))
        continue;
      Found.push_back(Holder);
      for (const Node Use : Code.usesOf(Holder))
        if (mentions(callTaking(Use).text(), {"shader", "program", "link", "compile"}))
          Next.push_back(Use);
    }
    Wave = std::move(Next);
  }
  return Found;
}

bool Uniforms::isHolder(Node Expression, const Unit &Shader) {
  for (Node Part = objectOf(Expression); Part && !Part.is(Op::Empty); Part = objectOf(Part[0]))
    if ((Part.is(Op::Name) || Part.is(Op::Member)) &&
        llvm::is_contained(holdersOf(Shader), Code.declarationOf(Part)))
      return true;
  return false;
}

bool Uniforms::isForAnotherShader(Node Call, const Unit &Shader) {
  const auto IsFor = [&](const Unit *Each) {
    return isHolder(Call[0], *Each) || isHolder(Call.argument(0), *Each);
  };
  return Call && !IsFor(&Shader) && llvm::any_of(Shaders.shadersOf(Hosts.at(Call.unit().path())), IsFor);
}

/// `&matrix[0][0]` stands for the matrix.
static Node valueIn(Node Argument) {
  Node Value = objectOf(Argument);
  while (Argument.is(Op::Unary, "&") && Value.is(Op::Index) && Value[1].number() == 0)
    Value = Value[0];
  return Value;
}

void Uniforms::addValuesAt(Node Name, std::vector<Node> &Values) const {
  const Node Parent = Name.parent();
  if (Parent.is(Op::Index) && Parent.parent().is(Op::Assign)) {
    Values.push_back(Parent.parent()[1]);
    return;
  }
  const Node Call = callTaking(Name);
  const size_t Next = Name.indexInParent() + 1;
  if (Call == Parent && Next < Call.size()) {
    Values.push_back(valueIn(Call[Next]));
    return;
  }
  // The call looks up a location, which a setter takes at once or from a variable.
  std::vector<Node> Locations{Call};
  if (const Node Variable = Call ? receiverOf(Code, Call) : Node(); Variable && !callTaking(Call))
    Locations = Code.usesOf(Variable);
  for (const Node Location : Locations) {
    const Node Setter = callTaking(Location);
    if (Setter.size() > 2 && mentions(Setter.text(), {"uniform", "set"}))
      Values.push_back(valueIn(Setter[Setter.size() - 1]));
  }
}

std::vector<Node> Uniforms::valuesByName(Node Uniform) {
  std::vector<Node> Values;
  const Unit &Shader = Uniform.unit();
  for (const std::string &Spelling : {std::string(Uniform.text()), std::string(Uniform.text()) + "[0]"})
    for (const Node Name : Code.named(Spelling))
      if (Name.is(Op::String) && Hosts.at(Name.unit().path()).anyCommon(Shaders.programsOf(Shader)) &&
          !isForAnotherShader(callTaking(Name), Shader))
        addValuesAt(Name, Values);
  return Values;
}

static const Search AllRecords("records", [](const Unit &Host) {
  std::vector<Node> Found;
  Host.root().walk([&](Node Each) {
    if (Each.is(Op::Record))
      Found.push_back(Each);
  });
  return Found;
});

const std::vector<Uniforms::HostStruct> &Uniforms::recordsOf(const Unit &Host) {
  const auto [Slot, IsNew] = Records.try_emplace(&Host);
  if (IsNew)
    for (const Node Record : AllRecords.in(Host))
      Slot->second.emplace_back(Record, layoutOf(Record));
  return Slot->second;
}

static bool namesAgree(std::string_view First, std::string_view Second) {
  const auto Key = [](std::string_view Name) {
    std::vector<std::string> Words = wordsOf(Name);
    if (Words.size() > 1 && isOneOf(Words.front(), {"m", "g", "u"}))
      Words.erase(Words.begin());
    return Words;
  };
  return Key(First) == Key(Second);
}

namespace {
/// How well a host struct fills a block. The layouts must agree, and names only choose among those that do.
struct Fit {
  int SameNames = 0;
  bool SameLength = false;
  int SameSizes = 0;
  auto operator<=>(const Fit &) const = default;
};
} // namespace

static std::optional<Fit> fitOf(const std::vector<PlacedField> &Block,
                                const std::vector<PlacedField> &Struct) {
  Fit Result{.SameLength = Block.size() == Struct.size()};
  for (const PlacedField &Wanted : Block) {
    const auto Given = std::ranges::find(Struct, Wanted.Offset, &PlacedField::Offset);
    if (Given == Struct.end())
      continue;
    // A vec3 is often filled from a vec4.
    constexpr unsigned Vector3 = 12, Vector4 = 16;
    if (Given->Size != Wanted.Size && std::minmax(Given->Size, Wanted.Size) != std::minmax(Vector3, Vector4))
      return std::nullopt;
    ++Result.SameSizes;
    Result.SameNames += namesAgree(Given->Field.text(), Wanted.Field.text());
  }
  const bool IsWhole = Result.SameSizes == static_cast<int>(Block.size());
  const bool IsConvincing = 2 * Result.SameNames > Result.SameSizes || (IsWhole && Result.SameLength);
  return IsConvincing ? std::optional(Result) : std::nullopt;
}

std::vector<Node> Uniforms::valuesByLayout(Node Field) {
  const std::vector<PlacedField> Block = layoutOf(Field.parent());
  const auto Wanted = std::ranges::find(Block, Field, &PlacedField::Field);
  const ProgramSet &Programs = Shaders.programsOf(Field.unit());
  Fit Best;
  std::vector<Node> Fillers;
  for (const Unit *Host : Hosts.unitsOf(Programs)) {
    for (const auto &[Record, Struct] : recordsOf(*Host)) {
      const std::optional<Fit> Found = fitOf(Block, Struct);
      if (!Found || *Found < Best)
        continue;
      // Past a field of unknown size, only the name is left to go by.
      const auto IsFiller = [&](Node Each) {
        if (Wanted == Block.end())
          return namesAgree(Each.text(), Field.text());
        const auto Placed = std::ranges::find(Struct, Each, &PlacedField::Field);
        return Placed != Struct.end() && Placed->Offset == Wanted->Offset;
      };
      const std::vector<Node> Members = Record.children(Op::Var);
      const auto Filler = llvm::find_if(Members, IsFiller);
      if (Filler == Members.end())
        continue;
      if (Best < *Found)
        Fillers.clear();
      Best = *Found;
      Fillers.push_back(*Filler);
    }
  }
  std::vector<Node> Values;
  if (Best.SameNames > 0 || Fillers.size() == 1)
    for (const Node Filler : Fillers)
      for (const Node Value : Code.valuesOf(Filler))
        if (Hosts.at(Value.unit().path()).anyCommon(Programs))
          Values.push_back(Value);
  return Values;
}

std::vector<Node> Uniforms::valuesOf(Node Uniform) {
  std::vector<Node> Values;
  if (Uniform.parent().is(Op::Record))
    Values = valuesByLayout(Uniform);
  return Values.empty() ? valuesByName(Uniform) : Values;
}

} // namespace revz
