#include "lib/shader/GraphWriter.h"

namespace revz {

GraphWriter::GraphWriter(const ShaderTokens &Shader) : Shader(Shader) {
  for (const std::string &Path : Shader.Paths)
    Files.push_back(Builder.intern(Path));
}

uint32_t GraphWriter::add(const TokenNode &New, std::span<const uint32_t> Children) {
  NodeData Data{.Kind = New.Kind,
                .Flags = New.Flags,
                .Text = Builder.intern(New.Text),
                .Detail = Builder.intern(New.Detail)};
  if (!New.Whole.empty()) {
    const Placement Place = Shader.extentOf(New.Whole, New.Parentheses);
    Data.Whole = Data.Token = inUnit(Place.Where);
    Data.Flags |= Place.Flags;
  }
  if (!New.Token.empty()) {
    const ShaderToken &First = Shader.Tokens[New.Token.Begin], &Last = Shader.Tokens[New.Token.End - 1];
    Range Spelled = First.Spelled;
    if (!First.FromMacro && !Last.FromMacro && Last.Spelled.File == Spelled.File)
      Spelled.End = std::max(Spelled.End, Last.Spelled.End);
    Data.Token = inUnit(Spelled);
    Data.Flags |= (First.FromMacro ? FromMacro : 0) | (Spelled.Begin == Spelled.End ? Inexact : 0);
  }
  return Builder.add(Data, Children);
}

void GraphWriter::addAll(std::span<const Declaration> All, ValueLowering LowerValue,
                         std::vector<uint32_t> &Into) {
  for (const Declaration &Each : All)
    if (Each.Kind != Op::Empty && Each.Kind != Op::Unknown)
      Into.push_back(add(Each, LowerValue));
}

uint32_t GraphWriter::add(const Declaration &New, ValueLowering LowerValue) {
  std::vector<uint32_t> Children;
  for (const DeclarationTag &Tag : New.Tags)
    Children.push_back(add({Op::Tag, Tag.Key, Tag.Value, Tag.Where, Tag.Where}));
  addAll(New.Members, LowerValue, Children);
  if (!New.Value.empty())
    Children.push_back(LowerValue(New));
  const TokenRange Name{New.NameAt, New.NameAt + !New.Name.empty()};
  return add({New.Kind, New.Name, New.Type, New.Whole, Name, New.Flags}, Children);
}

Unit GraphWriter::finish(std::span<const Declaration> Outline, ValueLowering LowerValue,
                         bool ThroughSpirv) && {
  std::vector<uint32_t> Children;
  for (const Op Kind : {Op::Include, Op::Define, Op::Branch})
    for (const ShaderMark &Mark : Shader.Marks)
      if (Mark.Kind == Kind)
        Children.push_back(Builder.add({.Kind = Kind,
                                        .Text = Builder.intern(Mark.Text),
                                        .Detail = Builder.intern(Mark.Detail),
                                        .Whole = inUnit(Mark.Where),
                                        .Token = inUnit(Mark.Where)}));
  addAll(Outline, LowerValue, Children);
  const UnitInfo Info{.Lang = Shader.Lang,
                      .Engine = Shader.Engine,
                      .ShaderStage = Shader.ShaderStage,
                      .ThroughSpirv = ThroughSpirv,
                      .Compiles = ThroughSpirv || Shader.Compiles,
                      .Path = Files[0],
                      .Label = Builder.intern(Shader.Label),
                      .Variant = Builder.intern(Shader.Variant),
                      .Root = Builder.add({.Kind = Op::File, .Whole = {Files[0]}}, Children)};
  return std::move(Builder).finish(Info);
}

} // namespace revz
