#include "lib/links/Textures.h"

#include "lib/links/Access.h"
#include "lib/source/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <map>

namespace revz {

void TextureOrigin::merge(const TextureOrigin &Other) {
  if (!Other || Other.Holds == Holds)
    return;
  if (*this && (Holds >= Content::Depth || Other.Holds >= Content::Depth))
    *this = {Content::Mixed, Holds >= Content::Depth ? Where : Other.Where};
  else if (Other.Holds > Holds)
    *this = Other;
}

static Content contentOfConstant(std::string_view Name) {
  if (mentions(Name, {"depth_component", "depth_stencil", "depthstencil", "depth_attachment",
                      "depth_read_only", "aspect_depth", "depth16", "depth24", "depth32", "r24g8",
                      "r24_unorm", "r32g8x24", "r32_float_x8"}) ||
      (hasWord(Name, {"d"}) && mentions(Name, {"d16", "d24", "d32"})))
    return Content::Depth;
  return mentions(Name, {"r8g8", "b8g8", "r16g16", "r32g32", "r11g11", "r10g10", "r8_unorm", "rgb", "bgra",
                         "gl_red", "aspect_color", "color_attachment", "colorattachment", "render_target"})
             ? Content::Colour
             : Content::Unknown;
}

static bool isImageFile(Node Text) {
  return Text.is(Op::String) &&
         mentions(Text.text(), {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".dds", ".ktx", ".hdr", ".exr"});
}

/// Every texture passes through these, so they say nothing about one.
static bool isDevice(std::string_view Name) {
  return hasWord(Name, {"device", "dev", "context", "ctx", "allocator", "queue", "cmd", "command", "gpu",
                        "sampler", "this"});
}

static bool describesTexture(std::string_view Field) {
  return mentions(Field, {"format", "usage", "aspect", "flags", "layout", "image", "view", "resource"}) &&
         !mentions(Field, {"type", "dimension"});
}

static bool isMaker(std::string_view Function) {
  return mentions(Function, {"create", "init", "load", "alloc", "setup", "make", "generate", "format",
                             "attach", "storage", "teximage", "framebuffertexture"});
}

static bool fillsLastArgument(Node Function) {
  const std::vector<Node> Parameters = Function.children(Op::Param);
  return !Parameters.empty() && !Parameters.back().has(Const) &&
         (Parameters.back().has(Reference) || Parameters.back().has(Pointer));
}

TextureOrigin Textures::originOf(Node Texture) {
  if (const auto Found = Known.find(Texture); Found != Known.end())
    return Found->second;
  constexpr int MaxSteps = 4000;
  Budget = MaxSteps;
  return Known[Texture] = ofExpression(Texture);
}

TextureOrigin Textures::ofExpression(Node Expression, const Fields &Selected) {
  Expression = objectOf(Expression);
  if (--Budget < 0)
    return {};
  if (const Node File = findIn(Expression, isImageFile))
    return {Content::Image, File};
  if (Expression.is(Op::Call))
    return ofCall(Expression);
  AccessPath Path = accessPathOf(Expression);
  TextureOrigin Origin;
  if (!Path.Root) {
    for (const Node Part : Expression)
      if (!Expression.is(Op::Select) || Part != Expression[0])
        Origin.merge(ofExpression(Part));
    return Origin;
  }
  const Node Declaration = Path.Root.is(Op::Var) ? Path.Root : Code.declarationOf(Path.Root);
  if (!Declaration || Declaration.is(Op::Enumerator))
    return {contentOfConstant(Expression.text()), Expression};
  if (isDevice(Expression.text()))
    return {};
  llvm::append_range(Path.Fields, Selected);
  Origin = ofVariable(Declaration, Path.Fields, Expression);
  // Another variable may hold the object where it is made. Its field for depth is the same in both.
  Fields Rest = Selected;
  for (Node Part = Expression; !Origin && Part.is(Op::Member); Part = objectOf(Part[0])) {
    if (const Node Field = Code.declarationOf(Part); Field && mentions(Part.text(), {"depth", "shadow"}))
      Origin = ofVariable(Field, Rest, {});
    Rest.insert(Rest.begin(), Part.text());
  }
  // Such a format is often picked by a query, through a pointer.
  if (!Origin && mentions(Expression.text(), {"depthformat", "depth_format", "depthstencilformat"}))
    return {Content::Depth, Expression};
  return Origin;
}

TextureOrigin Textures::ofCall(Node Call) {
  if (mentions(Call.text(), {"createdepthstencilview"}))
    return {Content::Depth, Call};
  TextureOrigin Origin = ofArguments(Call, {});
  if (Origin)
    return Origin;
  for (const Node Callee : Code.calleesOf(Call)) {
    Entered.push_back(Callee);
    for (const Node Result : returnsOf(Callee))
      Origin.merge(ofExpression(Result));
    Entered.pop_back();
  }
  if (Origin && Origin.Holds != Content::Mixed)
    return Origin;
  return ofExpression(Call[0]);
}

/// A constant written in the call outweighs what the other arguments may hold.
TextureOrigin Textures::ofArguments(Node Call, Node Except) {
  TextureOrigin Written, Passed;
  for (const Node Argument : argumentsOf(Call)) {
    if (isWithin(Except, Argument))
      continue;
    const TextureOrigin Origin = ofExpression(Argument);
    (isWithin(Origin.Where, Argument) ? Written : Passed).merge(Origin);
  }
  return Written ? Written : Passed;
}

/// OpenGL gives storage to whatever texture is bound.
TextureOrigin Textures::ofStorageAfter(Node Bind) {
  const Node Next = findIn(Bind.enclosing(Op::Function), [&](Node Call) {
    return Call.is(Op::Call) && precedes(Bind, Call) &&
           mentions(Call.text(), {"bindtexture", "teximage", "texstorage"});
  });
  return Next && !mentions(Next.text(), {"bindtexture"}) ? ofArguments(Next, {}) : TextureOrigin();
}

/// What one use of a variable does to it. Rest is what the query selects below the part that is used.
TextureOrigin Textures::ofAccess(Node Access, const Fields &Rest) {
  const Node Parent = Access.parent();
  if (Parent.is(Op::Assign) && Parent[0] == Access)
    return ofExpression(Parent[1], Rest);
  if (Parent.is(Op::Call) && Parent[0] == Access && isMaker(Parent.text()))
    return ofArguments(Parent, {});
  const Node Call = callTaking(Access);
  if (Rest.empty() && mentions(Call.text(), {"bindtexture"}))
    return ofStorageAfter(Call);
  if (!isMaker(Call.text()))
    return {};
  if (Rest.empty() && mentions(Call.text(), {"createdepthstencilview"}))
    return {Content::Depth, Call};
  const bool IsLast = isWithin(Access, Call[Call.size() - 1]);
  const bool IsFilled = IsLast && (Parent != Call || llvm::any_of(Code.calleesOf(Call), fillsLastArgument));
  // OpenGL and its wrappers take the name of a texture by value.
  const bool IsAttached =
      Rest.empty() && mentions(Call.text(), {"framebuffertexture", "texturestorage", "attach"});
  const TextureOrigin Origin = IsFilled || IsAttached ? ofArguments(Call, Access) : TextureOrigin();
  return IsFilled || isWithin(Origin.Where, Call) ? Origin : TextureOrigin();
}

/// The longest part of the selection that has a known origin decides. A local that is filled anew for each
/// texture counts as it was last set before At.
TextureOrigin Textures::ofVariable(Node Declaration, const Fields &Selected, Node At) {
  constexpr size_t MaxNesting = 8;
  if (Declaration.is(Op::Param) && llvm::is_contained(Entered, Declaration.parent()))
    return {};
  if (Open.size() > MaxNesting || !Open.emplace(Declaration, Selected).second)
    return {};
  const bool IsLocal = At && Declaration.enclosing(Op::Function) && Declaration.is(Op::Var);
  std::map<size_t, TextureOrigin, std::greater<>> ByLength;
  std::map<Fields, Node> LastSet;
  for (const Node Use : Code.usesOf(Declaration)) {
    if (--Budget < 0)
      break;
    Fields Used;
    const Node Access = wholeAccess(Use);
    for (Node Part = Access; Part != Use; Part = Part[0])
      if (Part.is(Op::Member))
        Used.insert(Used.begin(), Part.text());
    const size_t Shared = std::ranges::mismatch(Used, Selected).in1 - Used.begin();
    const bool IsSet = Access.parent().is(Op::Assign) && Access.parent()[0] == Access;
    const bool IsPartSet =
        IsSet && Shared == Selected.size() && !Used.empty() && describesTexture(Used.back());
    if (Shared != Used.size() && !IsPartSet)
      continue;
    if (IsSet && IsLocal && !findIn(Access, [](Node Part) { return Part.is(Op::Index); })) {
      if (precedes(Use, At) && (!LastSet[Used] || precedes(LastSet[Used], Access)))
        LastSet[Used] = Access;
    } else if (!isWithin(Use, At)) {
      ByLength[Shared].merge(ofAccess(Access, Fields(Selected.begin() + Shared, Selected.end())));
    }
  }
  for (const auto &[Used, Access] : LastSet) {
    const size_t Shared = std::min(Used.size(), Selected.size());
    ByLength[Shared].merge(ofAccess(Access, Fields(Selected.begin() + Shared, Selected.end())));
  }
  if (Declaration.is(Op::Param))
    for (const Node Argument : Code.valuesOf(Declaration))
      ByLength[0].merge(ofExpression(Argument, Selected));
  else if (!ByLength[0] || !IsLocal)
    ByLength[0].merge(ofExpression(Declaration.initializer(), Selected));
  Open.erase({Declaration, Selected});

  const auto Longest = llvm::find_if(ByLength, [](const auto &Entry) { return !!Entry.second; });
  if (Longest == ByLength.end())
    return {};
  // An object made with a depth format may have colour attachments too.
  const bool SelectsColour =
      llvm::any_of(llvm::drop_begin(Selected, Longest->first), [](std::string_view Field) {
        return mentions(Field, {"color", "colour", "albedo", "normal"});
      });
  return SelectsColour && Longest->second.Holds == Content::Depth ? TextureOrigin() : Longest->second;
}

} // namespace revz
