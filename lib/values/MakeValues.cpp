#include "lib/values/Evaluator.h"

#include <llvm/ADT/STLExtras.h>

namespace revz {

Lanes Evaluator::lanesOf(SourceId Id) const {
  Lanes All;
  for (TermId Lane = 0; Lane < Out.Sources[Id].Width; ++Lane)
    All.push_back(Out.Sources[Id].First + Lane);
  return All;
}

/// A value's numbers, which a name gets here. Width is what to assume if its type does not say.
Lanes Evaluator::numbers(const Value &Held, Node At, unsigned Width) {
  if (!Held.Numbers.empty())
    return Held.Numbers;
  if (Held.Parts || Held.Name.empty()) {
    Lanes Known = flatten(Held);
    const bool IsList =
        Held.Type.empty() && Held.Parts && Known.size() == Held.Parts->size() && Known.size() <= 4;
    return IsList && !Known.empty() ? Known : unknown(At, std::move(Known)).Numbers;
  }
  if (Held.Kind == SourceKind::Varying)
    if (Lanes Received = receive(Held); !Received.empty())
      return Received;
  const TypeShape Shape = shapeOf(Held.Type);
  SourceId &Id = Inputs[Held.Name];
  if (!Id)
    Id = Out.add(Source{.Kind = Held.Kind,
                        .Name = Held.Name,
                        .Origin = At,
                        .Declaration = Held.Declaration,
                        .Width = static_cast<uint8_t>(Shape.isVector() ? Shape.Width : 4),
                        .Hints = Held.Hints});
  Lanes All = lanesOf(Id);
  if (!Shape.isVector())
    All.resize(std::clamp<size_t>(Width, 1, All.size()));
  return All;
}

Lanes Evaluator::flatten(const Value &Held) {
  Lanes All = Held.Numbers;
  if (Held.Parts)
    for (const auto &Part : *Held.Parts)
      All.append(flatten(Part.second));
  return All;
}

Value Evaluator::wrap(TermKind Kind, Value Held, Node At) {
  const auto Width = static_cast<uint8_t>(Held.Numbers.size());
  for (uint8_t Lane = 0; Lane < Width; ++Lane)
    Held.Numbers[Lane] =
        Out.add({.Kind = Kind, .Lane = Lane, .Width = Width, .Origin = At}, Held.Numbers[Lane]);
  if (Held.Parts && Kind == TermKind::Define) {
    auto Parts = std::make_shared<Value::PartList>(*Held.Parts);
    for (auto &Part : *Parts)
      Part.second = wrap(Kind, std::move(Part.second), At);
    Held.Parts = std::move(Parts);
  }
  return Held;
}

Value Evaluator::read(Value Held, Node At) {
  if (Held.Numbers.empty() && !Held.Parts && shapeOf(Held.Type).isVector())
    Held.Numbers = numbers(Held, At);
  return wrap(TermKind::Read, std::move(Held), At);
}

/// Gives a value of unknown type the width that its use implies.
Value Evaluator::widen(const Value &Held, Node At, unsigned Width) {
  Lanes Wide = numbers(Held, At, Width);
  if (Wide.size() == Width && !Held.Numbers.empty())
    return Held;
  Wide.resize(Width, Wide.back());
  return wrap(TermKind::Read, Value::of(std::move(Wide)), At);
}

Value Evaluator::asNumbers(const Value &Held, Node At) {
  if (!Held.Numbers.empty())
    return Held;
  Value Result = widen(Held, At, 1);
  Result.Loose = true;
  return Result;
}

Value Evaluator::combine(TermKind Kind, Node At, llvm::ArrayRef<Value> Operands, std::string_view Name) {
  llvm::SmallVector<Lanes, 3> Inputs;
  size_t Width = 0;
  bool Loose = false;
  for (const Value &Operand : Operands) {
    Inputs.push_back(numbers(Operand, At));
    Loose |= Operand.Loose || Operand.Numbers.empty();
    // HLSL cuts the longer vector short.
    if (const size_t Size = Inputs.back().size(); Size > 1)
      Width = Width ? std::min(Width, Size) : Size;
  }
  Value Result{.Loose = Loose && !Width};
  const auto Count = static_cast<uint8_t>(std::max<size_t>(Width, 1));
  for (uint8_t Lane = 0; Lane < Count; ++Lane) {
    Lanes Picked;
    for (const Lanes &Input : Inputs)
      Picked.push_back(Input[Input.size() > 1 ? Lane : 0]);
    Result.Numbers.push_back(
        Out.add({.Kind = Kind, .Lane = Lane, .Width = Count, .Origin = At, .Name = Name}, Picked));
  }
  return Result;
}

Value Evaluator::choose(TermId Condition, const Value &Then, const Value &Else, Node At) {
  if (Then.Numbers.empty() || Else.Numbers.empty()) {
    if (!Then.Parts || !Else.Parts || Then.Parts == Else.Parts) {
      // A side with no numbers was never written, or is only a name.
      const bool ThenKnown = !Then.Numbers.empty() || Then.Parts || (Else.Numbers.empty() && !Else.Parts);
      return ThenKnown ? Then : Else;
    }
    auto Parts = std::make_shared<Value::PartList>(*Else.Parts);
    for (auto &[Key, Part] : *Parts)
      if (const Value *Other = Then.part(Key))
        Part = choose(Condition, *Other, Part, At);
    for (const auto &Part : *Then.Parts)
      if (!Else.part(Part.first))
        Parts->push_back(Part);
    Value Result = Else;
    Result.Parts = std::move(Parts);
    return Result;
  }
  Value Result = Then.Numbers.size() > Else.Numbers.size() ? Then : Else;
  const auto Width = static_cast<uint8_t>(Result.Numbers.size());
  for (uint8_t Lane = 0; Lane < Width; ++Lane) {
    const TermId A = Then.Numbers[std::min<size_t>(Lane, Then.Numbers.size() - 1)];
    const TermId B = Else.Numbers[std::min<size_t>(Lane, Else.Numbers.size() - 1)];
    Result.Numbers[Lane] =
        A == B ? A
               : Out.add({.Kind = TermKind::Choice, .Lane = Lane, .Width = Width, .Origin = At},
                         {Condition, A, B});
  }
  return Result;
}

Value Evaluator::constant(double Number, Node At) {
  return Value::of({Out.add({.Kind = TermKind::Constant, .Origin = At, .Number = Number})});
}

Value Evaluator::unknown(Node At, Lanes Operands, std::string_view Type) {
  const TypeShape Shape = shapeOf(Type);
  Value Result{.Type = Type, .Loose = !Shape.isVector()};
  const auto Width = static_cast<uint8_t>(Shape.isVector() ? Shape.Width : 1);
  for (uint8_t Lane = 0; Lane < Width; ++Lane)
    Result.Numbers.push_back(
        Out.add({.Kind = TermKind::Function, .Lane = Lane, .Width = Width, .Origin = At, .Name = At.text()},
                Operands));
  return Result;
}

Value Evaluator::foreign(std::string_view Name, Node At, std::string_view Type) {
  const TypeShape Shape = shapeOf(Type);
  const SourceId Id = Out.add(Source{.Kind = SourceKind::Foreign,
                                     .Name = Name,
                                     .Origin = At,
                                     .Width = static_cast<uint8_t>(Shape.isVector() ? Shape.Width : 1)});
  return {.Numbers = lanesOf(Id), .Type = Type, .Loose = !Shape.isVector()};
}

TermId Evaluator::negation(TermId Condition) {
  return Out.add({.Kind = TermKind::Function, .Name = "!"}, Condition);
}

void Evaluator::sink(SinkKind Kind, std::string_view Name, Node At, Lanes Values) {
  if (!Values.empty())
    Out.Sinks.push_back({Kind, Name, At, std::move(Values), static_cast<uint32_t>(Out.Entries.size() - 1)});
}

} // namespace revz
