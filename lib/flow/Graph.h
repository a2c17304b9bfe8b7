// The graph that every front end lowers to. It keeps the shape of the source, so that an edit can be
// written in the author's terms, and names things by spelling: Program resolves names across files.
#pragma once

#include "lib/flow/ReadLog.h"
#include "lib/source/Span.h"

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace revz {

/// Each comment gives a node's `text`, its `detail` and [its children]; ? is optional, * repeats.
/// A type is spelled as written, without cv, `*`, `&` and spaces; an array appends `[4]` or `[]`.
enum class Op : uint8_t {
  File,       ///< [Include*, Define*, Branch*, declarations*]
  Include,    ///< spelling, the project path it resolves to or empty
  Define,     ///< macro name, replacement text; spans the directive
  Branch,     ///< text of the #if condition, negated as `!(...)` for #else; spans the guarded lines
  Namespace,  ///< name [declarations*]
  Record,     ///< name [Tag*, members*]; Tag `base` per base. A uniform block has Tag `block`
  Enum,       ///< name [Enumerator*]
  Enumerator, ///< name [value?]
  Alias,      ///< name, the type it stands for
  Function,   ///< name, return type [Tag*, Param*, Block?]; Tag `scope` is the `A::B` of `A::B::f`.
              ///< A constructor's initializers open its Block, as Assign [Name, List]
  Param,      ///< name, type [Tag*, default value?]
  Var,        ///< name, type [Tag*, initial value?]; a local, global or field. `T x(a, b)` has a List
  Tag,        ///< key, value: `semantic` SV_Depth, `binding` 2, `register` t0, `uniform`, `in`, `out`, ...

  Block,   ///< [statements*]; an expression or a Var is a statement, and its span omits the `;`
  If,      ///< [condition, then, else?]
  Loop,    ///< [start, condition, step, body], each perhaps Empty
  ForEach, ///< [Var, range, body]
  Switch,  ///< [value, Block]
  Case,    ///< [value?]; a label among the statements of the Switch's Block, `default` if childless
  Return,  ///< [value?]
  Jump,    ///< `break`, `continue`, `discard` or `goto`

  Number,     ///< the literal as spelled, `true` and `false` too
  String,     ///< the contents, adjacent literals joined
  Name,       ///< last identifier, qualifier: `eLess`, `vk::CompareOp`; also `this`, `nullptr`
  Member,     ///< field or swizzle [object]; for `.` and `->`
  Index,      ///< [object, index]
  Call,       ///< function, method or constructed type, qualifier [receiver or Empty, arguments*].
              ///< `T(a)`, `T{a}` and `new T` are calls. Template arguments end the qualifier:
              ///< `std::make_shared<A>()` has `std<A>`. With no name, the receiver is what is called
  List,       ///< [elements*]; a braced list, or the arguments of `T x(a, b)`
  Designator, ///< field [value]; `.a.b = v` nests
  Unary,      ///< operator [operand]
  Binary,     ///< operator [left, right]
  Assign,     ///< `=`, `+=`, ... [target, value]
  Select,     ///< [condition, then, else]
  Cast,       ///< -, type [operand]; only casts that are written
  Lambda,     ///< [Param*, Block]
  Unknown,    ///< [whatever was understood inside]
  Empty,
};

enum NodeFlag : uint16_t {
  Parenthesized = 1 << 0, ///< Parentheses surround the span, which leaves them out.
  FromMacro = 1 << 1,     ///< The token is spelled in a macro's definition.
  Inexact = 1 << 2,       ///< The node is part of a macro's expansion, and the span is the whole use.
  Const = 1 << 3,
  Static = 1 << 4,
  Pointer = 1 << 5,
  Reference = 1 << 6, ///< Also an `out` or `inout` parameter.
  Braced = 1 << 7,    ///< A List or Call written with braces.
  New = 1 << 8,
};

enum class Language : uint8_t { C, Cpp, Glsl, Hlsl, CSharp };
enum class Dialect : uint8_t { Plain, Unity, Godot, Unreal, Evergine };
/// In pipeline order.
enum class Stage : uint8_t {
  Unknown,
  Vertex,
  TessControl,
  TessEvaluation,
  Geometry,
  Mesh,
  Fragment,
  Compute
};

struct Range {
  uint32_t File = 0; ///< The path, as a string of the unit.
  uint32_t Begin = 0;
  uint32_t End = 0;
};

struct NodeData {
  Op Kind = Op::Empty;
  uint8_t Reserved = 0;
  uint16_t Flags = 0;
  uint32_t Text = 0;
  uint32_t Detail = 0;
  Range Whole; ///< All of the node, where it is written. A macro's argument counts as written there.
  Range Token; ///< Its operator, name or literal, where that is spelled: perhaps in a #define.
  uint32_t Parent = 0;
  uint32_t FirstChild = 0;
  uint32_t ChildCount = 0;
};

class Unit;

/// A handle to a node. The null handle is Empty and childless, so navigation needs no checks.
class Node {
public:
  Node() = default;
  Node(const Unit *Owner, uint32_t Id) : Owner(Id ? Owner : nullptr), Id(Id) {}

  explicit operator bool() const { return Id != 0; }
  auto operator<=>(const Node &) const = default;

  const Unit &unit() const { return *Owner; }
  uint32_t id() const { return Id; }
  const NodeData &data() const { return read(ReadLog::Read); }
  void noteRead() const { read(ReadLog::Read); }
  Op op() const { return data().Kind; }
  bool is(Op Kind) const { return op() == Kind; }
  bool is(Op Kind, std::string_view Text) const { return is(Kind) && text() == Text; }
  bool has(NodeFlag Flag) const { return (data().Flags & Flag) != 0; }
  std::string_view text() const;
  std::string_view detail() const;
  std::string_view path() const;
  Span span() const;
  Span token() const;

  size_t size() const { return read(ReadLog::ListedAll).ChildCount; }
  /// Null past the end.
  Node operator[](size_t Index) const;
  Node parent() const { return {Owner, data().Parent}; }
  size_t indexInParent() const;
  /// The nearest proper ancestor of this kind.
  Node enclosing(Op Kind) const;
  /// The first child of this kind.
  Node child(Op Kind) const;
  std::vector<Node> children(Op Kind) const { return children(Kind, Kind); }
  std::vector<Node> children(Op Kind, Op OtherKind) const;
  /// The Tag child with this key.
  Node tag(std::string_view Key) const;
  /// The initial or default value of a Var, Param or Enumerator.
  Node initializer() const;
  size_t argumentCount() const { return size() - 1; }
  Node argument(size_t Index) const { return (*this)[Index + 1]; }
  /// The value of a Number.
  std::optional<double> number() const;

  /// Calls Visit on this node and everything below, parents first, in source order.
  template <typename Visitor> void walk(Visitor &&Visit) const {
    Visit(*this);
    for (const Node Child : *this)
      Child.walk(Visit);
  }

  struct Iterator {
    const Unit *Owner;
    const uint32_t *At;
    Node operator*() const { return {Owner, *At}; }
    void operator++() { ++At; }
    bool operator==(const Iterator &) const = default;
  };
  Iterator begin() const;
  Iterator end() const { return {Owner, begin().At + size()}; }

private:
  const NodeData &read(ReadLog::Marks How) const;
  /// All children, for a caller that wants those of certain kinds.
  std::span<const uint32_t> childIds(ReadLog::Marks Kinds) const;

  const Unit *Owner = nullptr;
  uint32_t Id = 0;
};

/// What the names in host code show of graphics APIs.
struct ApiNames {
  uint32_t OpenGl = 0; ///< How many different names of it there are.
  uint32_t Other = 0;
  bool TouchesDepth = false;
  bool OwnsDevice = false; ///< It sets up its own context or device, so no framework hides state.
  bool ControlsClip = false;
  uint8_t Reserved = 0;
};

struct UnitInfo {
  Language Lang = Language::Cpp;
  Dialect Engine = Dialect::Plain;
  Stage ShaderStage = Stage::Unknown;
  bool ThroughSpirv = false;
  bool Compiles = false; ///< glslang accepts this shader, whichever route lowered it.
  uint8_t Reserved[3] = {};
  uint32_t Path = 0;    ///< The file that was parsed.
  uint32_t Label = 0;   ///< For a shader inside another file: the variable or pass that holds it.
  uint32_t Variant = 0; ///< The macros set to reach other #if branches. Empty for the default.
  uint32_t Root = 0;
  ApiNames Api;
};

/// One parse. A host unit holds what is written in its own file. A shader unit also holds what it uses
/// from the files that it includes. A Node points at its unit, so do not move one that is in use.
class Unit {
public:
  const UnitInfo &info() const { return Info; }
  void setApi(const ApiNames &Names) { Info.Api = Names; }
  bool isShader() const { return Info.Lang == Language::Glsl || Info.Lang == Language::Hlsl; }
  std::string_view path() const { return string(Info.Path); }
  Node root() const { return {this, Info.Root}; }
  /// The nodes whose text is Name.
  std::vector<Node> named(std::string_view Name) const;
  std::string_view string(uint32_t Id) const {
    return {Characters.data() + StringStarts[Id], StringStarts[Id + 1] - StringStarts[Id]};
  }
  /// String ids run from 0, the empty string, up to this.
  uint32_t stringCount() const {
    if (ReadLog::isListening())
      ReadLog::noteIn(*this, Lookup::Scan);
    return static_cast<uint32_t>(StringStarts.size() - 1);
  }
  /// The nodes whose text is the string Id.
  std::span<const uint32_t> occurrences(uint32_t Id) const;
  /// The Lists, and the Calls that are written with braces.
  std::span<const uint32_t> lists() const { return Lists; }
  /// The ids of the strings whose first occurrence is a String or an Include.
  std::span<const uint32_t> quoted() const { return Quoted; }

  /// Appends a multiple of four bytes.
  void serialize(std::string &Out) const;
  /// Takes one unit off the front of In, which starts at a multiple of four. None if In is cut short. The
  /// unit points into those bytes, and holds on to Owner to keep them alive.
  static std::optional<Unit> deserialize(std::string_view &In, std::shared_ptr<const void> Owner = nullptr);
  /// The graph as indented text, for tests and debugging.
  std::string dump() const;

private:
  friend class Node;
  friend class UnitBuilder;
  template <typename Self, typename Visitor> static void eachArray(Self &Target, Visitor &&Visit);

  UnitInfo Info;
  std::shared_ptr<const void> Storage;
  std::span<const NodeData> Nodes;
  std::span<const uint32_t> Children;
  std::span<const char> Characters;
  std::span<const uint32_t> StringStarts;
  std::span<const uint32_t> SortedStrings;
  std::span<const uint32_t> OccurrenceStarts;
  std::span<const uint32_t> Occurrences;
  std::span<const uint32_t> Lists;
  std::span<const uint32_t> Quoted;
};

/// Builds a unit from the leaves up. Nodes that the root does not reach are left out of the index.
class UnitBuilder {
public:
  UnitBuilder();

  uint32_t intern(std::string_view Text);
  /// A node may be the child of one parent only.
  uint32_t add(NodeData Data, std::span<const uint32_t> Children = {});
  NodeData &operator[](uint32_t Id) { return Arrays->Nodes[Id]; }
  /// A view of a node added so far, valid until the next change.
  Node node(uint32_t Id) const { return {&Result, Id}; }
  Unit finish(UnitInfo Info) &&;

private:
  struct Growing {
    std::vector<NodeData> Nodes;
    std::vector<uint32_t> Children, StringStarts, SortedStrings, OccurrenceStarts, Occurrences, Lists, Quoted;
    std::vector<char> Characters;
  };

  std::unique_ptr<Growing> Arrays = std::make_unique<Growing>();
  Unit Result; ///< A view of the arrays.
  std::unordered_map<std::string, uint32_t> StringIds;
};

/// What a front end makes of one file.
struct Parsed {
  std::vector<Unit> Units;
  std::vector<Gap> Gaps;
};

/// The units that some work is on.
using UnitList = std::vector<const Unit *>;

/// The mark of a node whose children of this kind have been listed.
constexpr ReadLog::Marks markOf(Op Kind) { return 1 << static_cast<int>(std::min(Kind, Op::Block)); }

inline const NodeData &Node::read(ReadLog::Marks How) const {
  static constexpr NodeData Null;
  if (!Id)
    return Null;
  ReadLog::noteNode(*Owner, Owner->isShader(), Id, How);
  return Owner->Nodes[Id];
}
inline std::string_view Node::text() const { return Id ? Owner->string(data().Text) : std::string_view(); }
inline std::string_view Node::detail() const {
  return Id ? Owner->string(data().Detail) : std::string_view();
}
inline Node Node::operator[](size_t Index) const {
  return Index < size() ? Node(Owner, Owner->Children[data().FirstChild + Index]) : Node();
}
inline Node::Iterator Node::begin() const {
  return {Owner, Id ? Owner->Children.data() + data().FirstChild : nullptr};
}

} // namespace revz

template <> struct std::hash<revz::Node> {
  size_t operator()(const revz::Node &Key) const noexcept { return std::hash<const void *>()(&Key.data()); }
};
