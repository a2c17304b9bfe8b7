#include "rules/state/Mirroring.h"

#include "lib/flow/Origins.h"
#include "lib/flow/Syntax.h"
#include "lib/source/Words.h"
#include "lib/values/Phrase.h"
#include "lib/values/Types.h"
#include "rules/state/Comparison.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace revz {

Node oppositeOf(Node Enumerator) {
  const Comparison Own = comparisonIn(Enumerator.text());
  const std::string Mirrored = mirrorSpelling(Enumerator.text());
  std::vector<Node> Fitting;
  for (const Node Other : Enumerator.parent()) {
    if (!Own.isDirected() || comparisonIn(Other.text()) != Own.mirrored())
      continue;
    if (Other.text() == Mirrored)
      return Other;
    Fitting.push_back(Other);
  }
  return Fitting.size() == 1 && wordsOf(Fitting[0].text()).size() <= wordsOf(Mirrored).size() + 1 &&
                 llvm::count_if(Enumerator.parent().children(Op::Enumerator),
                                [&](Node Other) { return comparisonIn(Other.text()) == Own; }) == 1
             ? Fitting[0]
             : Node();
}

static bool isSign(Node Value) { return Value.is(Op::Unary, "-") || Value.is(Op::Unary, "+"); }

bool isLiteral(Node Value) { return (isSign(Value) ? Value[0] : Value).is(Op::Number); }

std::string numberLike(std::string_view Model, double Number) {
  const size_t End = Model.find_last_of("0123456789.") + 1, Point = Model.find('.');
  std::string Text = llvm::formatv("{0:f9}", Number);
  const size_t Decimals = Point == std::string_view::npos ? 0 : std::min<size_t>(End - Point - 1, 9);
  Text.erase(std::max(Text.find_last_not_of('0') + 1, Text.find('.') + 1 + Decimals));
  if (Point == std::string_view::npos && Text.ends_with('.') && !Model.ends_with('f'))
    Text.pop_back();
  return Text.append(Model.substr(End));
}

std::optional<Edit> complementOf(const Program &Code, Node Value, Node Replaced) {
  if (Value.has(Inexact) || Replaced.has(Inexact))
    return std::nullopt;
  if (Value.is(Op::Number))
    return Edit{Replaced.span(), {numberLike(Value.text(), 1 - Value.number().value_or(0))}};
  if (Value.is(Op::Binary, "-") && Value[0].number() == 1 && !Value[1].has(Inexact))
    return replaceExpression(Replaced, Phrase::of(Value[1]));
  const std::optional<double> Known =
      Code.declarationOf(Value).has(Const) ? Code.constantOf(Value) : std::nullopt;
  const NumberStyle Style(Value);
  return replaceExpression(Replaced, Known == 0 || Known == 1
                                         ? Style(1 - Known.value_or(0))
                                         : Phrase::binary(Style(1), '-', Phrase::of(Value)));
}

std::string describe(const ApiValue &Sink) {
  const bool IsField = Sink.Shape->Kind == Signature::Form::Struct;
  const std::string_view Name = IsField                     ? std::string_view(Sink.Part->Field)
                                : Sink.Place.text().empty() ? baseName(Sink.Shape->Names[0])
                                                            : Sink.Place.text();
  return llvm::formatv("`{0}` of {1}", Name, Sink.Table->Name);
}

namespace {

/// Fills in a site's polarity, edits and advice.
class SiteWriter {
public:
  SiteWriter(Analysis &Run, const MirrorPlan &Plan, const Cut &Place, Site &Result)
      : Run(Run), Code(Run.Code), Plan(Plan), Place(Place), Value(Place.Value), Result(Result) {}

  /// Each returns false if there is nothing to mirror.
  bool comparison();
  bool depth();
  bool bias();
  bool border();
  bool mode();

private:
  bool tableName();
  bool enumerator(std::string_view Forward, std::string_view Reversed);
  bool colour();
  /// Replaces the one token of Constant, which is Value or else the only thing that Value can be.
  void rename(Node Constant, const std::string &NewName, Fix Confidence);
  void replaceLiteral(const std::string &Text);
  void wrap(std::optional<Edit> Change);
  void keepCommentTrue(std::string_view OldName, const std::string &NewName);
  Node soleOrigin() const;

  Analysis &Run;
  const Program &Code;
  const MirrorPlan &Plan;
  const Cut &Place;
  Node Value;
  Site &Result;
};

Polarity polarityOf(bool IsForward) { return IsForward ? Polarity::Forward : Polarity::Reversed; }

Node SiteWriter::soleOrigin() const {
  const std::vector<Origin> Origins = originsOf(Code, Value);
  const auto IsChanged = [&](Node Step) { return Step.op() < Op::Number && !Code.changesOf(Step).empty(); };
  const auto Differs = [&](const Origin &Other) {
    return Other.Value.text() != Origins[0].Value.text() || llvm::any_of(Other.Path, IsChanged);
  };
  return Origins.empty() || llvm::any_of(Origins, Differs) || Value.parent().is(Op::Unary, "&")
             ? Value
             : Origins[0].Value;
}

void SiteWriter::keepCommentTrue(std::string_view OldName, const std::string &NewName) {
  const Span Where = Value.span();
  const SourceFile &File = Run.Files.around(Where);
  const std::string_view Rest =
      std::string_view(File.text()).substr(Where.End, File.lineEnd(Where.End) - Where.End);
  const size_t At = Rest.find(OldName, Rest.find("//"));
  if (At != std::string_view::npos && OldName.find('_') != std::string_view::npos &&
      Rest.substr(At) == OldName)
    Result.Edits.push_back(
        {{Where.Path, Where.End + static_cast<uint32_t>(At), File.lineEnd(Where.End)}, {NewName}});
}

void SiteWriter::rename(Node Constant, const std::string &NewName, Fix Confidence) {
  const std::string Qualified =
      Constant.detail().empty() ? NewName : std::string(Constant.detail()) + "::" + NewName;
  Result.Advice = "Use `" + Qualified + "`.";
  const std::string Macro(
      Constant == Value && Value.has(FromMacro) && !Value.has(Inexact) ? Run.Files.text(Value.span()) : "");
  const bool MacroSpellsIt = comparisonIn(Macro).isDirected();
  if (MacroSpellsIt && Code.occurs(mirrorSpelling(Macro))) {
    Result.Edits = {{Value.span(), {mirrorSpelling(Macro)}}};
  } else if (Constant == Value && (!Value.has(FromMacro) || (!MacroSpellsIt && Plan.ownsSpelling(Place)))) {
    Result.Edits = {{Value.token(), {NewName}}};
    keepCommentTrue(Value.text(), NewName);
  } else if (!Value.has(Inexact)) {
    Result.Edits = {{Value.span(), {Qualified}}};
    // The constant's own name may not be in scope here.
    if (Constant != Value && Code.declarationOf(Constant) &&
        Constant.enclosing(Op::Namespace).text() != Value.enclosing(Op::Namespace).text())
      Confidence = Fix::Review;
  } else {
    Result.Advice =
        "A macro spells this, and also serves something else. Give depth its own, with `" + Qualified + "`.";
    return;
  }
  Result.Confidence = Confidence;
}

bool SiteWriter::tableName() {
  const Node Constant = soleOrigin();
  const MirroredName *Entry = Run.shared<ProjectApis>().mirrorOf(Constant);
  if (!Entry)
    return false;
  Result.Direction = polarityOf(Entry->IsForward != Place.IsFlipped);
  rename(Constant, Entry->Mirror, Fix::Exact);
  return true;
}

/// An engine's enumerator whose sibling has the other one of two words.
bool SiteWriter::enumerator(std::string_view Forward, std::string_view Reversed) {
  const Node Constant = soleOrigin(), Own = Code.declarationOf(Constant);
  std::vector<std::string> Words = wordsOf(Own.is(Op::Enumerator) ? Own.text() : "");
  const auto Word =
      llvm::find_if(Words, [&](const std::string &Each) { return Each == Forward || Each == Reversed; });
  if (Word == Words.end())
    return false;
  Result.Direction = polarityOf(*Word == Forward);
  *Word = *Word == Forward ? Reversed : Forward;
  for (const Node Other : Own.parent())
    if (wordsOf(Other.text()) == Words)
      rename(Constant, std::string(Other.text()), Fix::Exact);
  return true;
}

bool SiteWriter::comparison() {
  const Node Constant = soleOrigin(), Enumerator = Code.declarationOf(Constant);
  if (!oppositeOf(Enumerator) && tableName())
    return true;
  const bool IsName = Constant.is(Op::Name) && (!Enumerator || Enumerator.is(Op::Enumerator));
  const Comparison Spelled = IsName ? comparisonIn(Constant.text()) : Comparison();
  if (Spelled.isDirected()) {
    const Comparison Meant = comparisonIn(withoutCasts(Enumerator.initializer()).text());
    Result.Direction =
        polarityOf(((Meant.isDirected() ? Meant : Spelled).Order == Ordering::Less) != Place.IsFlipped);
    if (const Node Opposite = oppositeOf(Enumerator))
      rename(Constant, std::string(Opposite.text()), Fix::Exact);
    else if (!Enumerator)
      rename(Constant, mirrorSpelling(Constant.text()), Fix::Review);
    else
      Result.Advice =
          "Add the opposite of `" + std::string(Constant.text()) + "` to its enumeration, and use that.";
    return true;
  }
  Result.Advice = "Exchange less and greater in what arrives here.";
  const bool IsPlaceholder =
      Spelled.Order == Ordering::Neutral || (Constant.is(Op::List) && Constant.size() == 0) ||
      (isLiteral(Constant) && Code.constantOf(Constant).value_or(1) <= 0) ||
      (IsName && hasWord(Constant.text(), {"none", "off", "disabled", "disable", "invalid", "undefined",
                                           "unknown", "count", "max", "num", "nullopt"}));
  return !IsPlaceholder;
}

void SiteWriter::replaceLiteral(const std::string &Text) {
  const Node Digits = isSign(Value) ? Value[0] : Value;
  Span Spelling = Value.token();
  Spelling.End = Digits.token().End;
  const bool IsOneMacro = Value.has(FromMacro) && Digits.has(FromMacro) &&
                          Digits.token().Begin - Spelling.Begin <= 2 && Digits.token().Path == Spelling.Path;
  if (IsOneMacro && Plan.ownsSpelling(Place))
    Result.Edits = {{Spelling, {Text}}};
  else if (!Value.has(Inexact) && !Value.has(FromMacro) && !Digits.has(FromMacro))
    Result.Edits = {{Value.span(), {Text}}};
  if (!Result.Edits.empty())
    Result.Confidence = Fix::Exact;
}

void SiteWriter::wrap(std::optional<Edit> Change) {
  const Node Declaration = Code.declarationOf(Value);
  const bool IsAddress = Value.parent().is(Op::Unary, "&") || Declaration.has(Pointer) ||
                         Code.typeOf(Value).ends_with(']') || Value.is(Op::List) || Value.is(Op::Unknown);
  const bool TakesAddress = Place.Sink->Place.text().ends_with("fv") && Value == Place.Sink->Value;
  const Node Variable = Value.parent().is(Op::Var) ? Value.parent() : Node();
  const bool IsVector = shapeOf(baseName(Variable.detail())).Width > 1;
  if (Result.Edits.empty() && Change && !IsAddress && !IsVector && !TakesAddress && !Value.has(Inexact)) {
    Result.Edits = {std::move(*Change)};
    Result.Confidence = Fix::Exact;
  }
}

bool SiteWriter::depth() {
  const std::optional<double> Known = Code.constantOf(Value);
  // A negative depth stands for "do not clear".
  if ((Known && (*Known == 0.5 || *Known < 0)) || (Value.is(Op::List) && Value.size() == 0))
    return false;
  if (Known == 0 || Known == 1)
    Result.Direction = polarityOf(Known == 1);
  Result.Advice = "Use 1 minus this value.";
  if (Value.is(Op::Number))
    replaceLiteral(numberLike(Value.text(), 1 - Known.value_or(0)));
  wrap(complementOf(Code, Value, Value));
  return true;
}

bool SiteWriter::bias() {
  const std::optional<double> Known = Code.constantOf(Value);
  const bool IsDefault =
      Value.is(Op::Name) && !Code.declarationOf(Value) && hasWord(Value.text(), {"default"});
  if (Known == 0 || IsDefault || (Value.is(Op::List) && Value.size() == 0))
    return false;
  Result.Advice = "Negate it.";
  if (isLiteral(Value))
    replaceLiteral((Value.text() == "-" ? "" : "-") + std::string((isSign(Value) ? Value[0] : Value).text()));
  if (Value.is(Op::Unary, "-") && !Value.has(FromMacro))
    wrap(Edit{Value.token(), {}});
  wrap(replaceExpression(Value, Phrase::of(Value).negated()));
  return true;
}

/// A depth texture has only the first component. Those that equal it follow, to keep the colour plain.
bool SiteWriter::colour() {
  const std::vector<Node> Parts =
      Value.is(Op::List) || Value.is(Op::Call) ? argumentsOf(Value) : std::vector<Node>();
  if (Parts.empty() || !Parts[0].is(Op::Number))
    return false;
  const std::optional<double> First = Parts[0].number();
  Result.Direction = polarityOf(First > 0.5);
  for (const Node Part : Parts)
    if (const std::optional<Edit> Change = complementOf(Code, Part, Part); Change && Part.number() == First)
      Result.Edits.push_back(*Change);
  Result.Confidence = Result.Edits.empty() ? Fix::None : Fix::Exact;
  return true;
}

bool SiteWriter::border() {
  Result.Advice = "Exchange white and black in this border, for depth textures only.";
  if (tableName() || enumerator("white", "black") || colour())
    return true;
  if (Value.is(Op::Number))
    return depth();
  const Node Constant = soleOrigin();
  if (mentions(Constant.text(), {"white", "black"}) || Constant[0].is(Op::Number))
    Result.Direction = polarityOf(mentions(Constant.text(), {"white"}) || Constant[0].number() == 1);
  return true;
}

bool SiteWriter::mode() { return tableName() || enumerator("maximum", "minimum"); }

std::vector<Reason> reasonsFor(const Cut &Place) {
  std::vector<Reason> Reasons;
  for (const Node Step : Place.Path) {
    if (Step.is(Op::Var) || Step.is(Op::Param))
      Reasons.push_back({Step.token(), llvm::formatv("it is stored in `{0}`", Step.text())});
    else if (Step.is(Op::Function))
      Reasons.push_back({Step.token(), llvm::formatv("`{0}` returns it", Step.text())});
    else if (Step.is(Op::Call) && Step != Place.Value && !Step.text().empty())
      Reasons.push_back({Step.span(), llvm::formatv("it comes out of `{0}`", Step.text())});
  }
  if (Place.Value != Place.Sink->Value)
    Reasons.push_back({Place.Sink->Value.span(), "it reaches " + describe(*Place.Sink)});
  return Reasons;
}

} // namespace

std::optional<Site> siteFor(Analysis &Run, const MirrorPlan &Plan, Quantity Kind, const Cut &Place,
                            std::string Rule) {
  static constexpr std::array Writers{&SiteWriter::comparison, &SiteWriter::depth, &SiteWriter::bias,
                                      &SiteWriter::border, &SiteWriter::mode};
  Site Result{.Rule = std::move(Rule), .Where = Place.Value.span()};
  if (!Place.Sink->Obstacle.empty())
    Result.Advice = Place.Sink->Obstacle;
  else if (!(SiteWriter(Run, Plan, Place, Result).*Writers[static_cast<size_t>(Kind)])())
    return std::nullopt;
  Result.DepthSpace = Plan.spaceOf(Place);
  Result.Because = reasonsFor(Place);
  if (Place.IsAmbiguous) {
    Result.Direction = Polarity::Unknown;
    Result.Confidence = std::min(Result.Confidence, Fix::Review);
    Result.Advice =
        "Code on the way to the API can mirror this itself. Either make it do so, or mirror this.";
  }
  return Result;
}

} // namespace revz
