#include "lib/values/Grids.h"

#include "lib/flow/Search.h"
#include "lib/source/Words.h"
#include "lib/values/Types.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <map>
#include <set>

namespace revz {

namespace {
struct CellWrite {
  Node Matrix;
  unsigned Index = 0;
  Node Target;
  Node Written;
  Node Statement;
  bool CountsFromOne = false; ///< Perhaps: the other cells of the matrix decide.
};
} // namespace

static std::vector<Node> elementsOf(Node Aggregate) {
  std::vector<Node> Elements;
  for (const Node Element : Aggregate)
    Elements.push_back(Element);
  if (Aggregate.is(Op::Call))
    Elements.erase(Elements.begin());
  return Aggregate.is(Op::Call) || Aggregate.is(Op::List) ? Elements : std::vector<Node>();
}

static std::optional<Grid> literalGrid(Node Aggregate) {
  const size_t Count = Aggregate.size() - Aggregate.is(Op::Call);
  const auto HasFour = [](Node Row) {
    return (Row.is(Op::List) && Row.size() == 4) || (Row.is(Op::Call) && Row.size() == 5);
  };
  if (Count != 16 && !(Count == 4 && HasFour(Aggregate[Aggregate.size() - 1])))
    return std::nullopt;
  std::vector<Node> Cells = elementsOf(Aggregate);
  if (Count == 4) {
    if (!llvm::all_of(Cells, HasFour))
      return std::nullopt;
    for (const Node Row : std::exchange(Cells, {}))
      llvm::append_range(Cells, elementsOf(Row));
  }
  Grid Result{.Whole = Aggregate};
  llvm::copy(Cells, Result.Cells.begin());
  return Result;
}

/// A constant index that can lie within a 4 x 4 matrix.
static std::optional<unsigned> smallNumber(Node Index) {
  double Number = Index.number().value_or(-1);
  if (Index.is(Op::Binary) && isOneOf(Index.text(), {"+", "*"}))
    if (const std::optional<unsigned> A = smallNumber(Index[0]), B = smallNumber(Index[1]); A && B)
      Number = Index.text() == "+" ? *A + *B : *A * *B;
  return Number >= 0 && Number < 16 ? std::optional(static_cast<unsigned>(Number)) : std::nullopt;
}

static void collectWrites(Node Assignment, std::vector<CellWrite> &Out) {
  const Node Target = Assignment[0], Inner = Target[0];
  const auto Add = [&](Node Matrix, unsigned Index, Node Written, bool CountsFromOne = false) {
    Out.push_back(
        {Matrix, Index, Written == Assignment[1] ? Target : Node(), Written, Assignment, CountsFromOne});
  };
  const std::string_view Field = Target.is(Op::Member) ? Target.text() : std::string_view();
  const std::optional<unsigned> Last = Target.is(Op::Index) ? smallNumber(Target[1])
                                       : Field.size() == 1 && isSwizzle(Field)
                                           ? std::optional<unsigned>(laneOf(Field[0]))
                                           : std::nullopt;
  const std::optional<unsigned> First = Inner.is(Op::Index) ? smallNumber(Inner[1]) : std::nullopt;
  if (Last && First && *Last < 4 && *First < 4) {
    Add(Inner[0], *First * 4 + *Last, Assignment[1]);
  } else if (Last && Target.is(Op::Index)) {
    const std::vector<Node> Row = elementsOf(Assignment[1]);
    const bool IsRow = *Last < 4 && Row.size() == 4 &&
                       (Assignment[1].is(Op::List) || shapeOf(Assignment[1].text()).Width == 4 ||
                        Assignment[1].text() == "XMVectorSet");
    for (unsigned At = 0; At < (IsRow ? 4 : 1); ++At)
      Add(Inner, IsRow ? *Last * 4 + At : *Last, IsRow ? Row[At] : Assignment[1]);
  } else if (Target.is(Op::Call) && Target.argumentCount() == 2) {
    if (const unsigned Row = smallNumber(Target[1]).value_or(4), Column = smallNumber(Target[2]).value_or(4);
        Row < 4 && Column < 4)
      Add(Target, Row * 4 + Column, Assignment[1]);
  } else if (const size_t Digits = Field.find_first_of("01234");
             Digits != Field.npos && Field.size() == Digits + 2 &&
             isOneOf(Field.substr(0, Digits), {"_", "_m", "m", "M"}) && llvm::isDigit(Field.back()) &&
             Field.back() <= '4') {
    Add(Inner, (Field[Digits] - '0') * 5 + (Field.back() - '0'), Assignment[1], true);
  }
}

/// The statements that run whenever this one does start here: at its block, or at its case label.
static Node regionOf(Node Statement) {
  const Node Block = Statement.parent();
  for (size_t At = Block.parent().is(Op::Switch) ? Statement.indexInParent() : 0; At > 0; --At)
    if (Block[At - 1].is(Op::Case))
      return Block[At - 1];
  return Block.is(Op::Block) ? Block : Statement;
}

static bool runsWith(Node Region, Node Statement) {
  for (Node Around = Statement; Around && !Around.is(Op::Function); Around = Around.parent())
    if (regionOf(Around) == Region)
      return true;
  return false;
}

/// The lines of the innermost #if arm around a place.
static Span armOf(Node Place) {
  Span Arm;
  for (const Node Branch : Place.unit().root().children(Op::Branch))
    if (Branch.span().contains(Place.span()) && (Arm.Path.empty() || Arm.contains(Branch.span())))
      Arm = Branch.span();
  return Arm;
}

static bool startsAsIdentity(const Program &Code, Node Matrix) {
  const Node Initial = Code.declarationOf(Matrix).initializer();
  bool Identity = false;
  Initial.walk([&](Node Part) {
    Identity |= mentions(Part.text(), {"identity"}) || (Part.number() == 1.0 && Part.parent().size() <= 2);
  });
  return Identity;
}

static void assemble(const Program &Code, std::vector<CellWrite> Writes, std::vector<Grid> &Out) {
  const bool FromOne =
      llvm::any_of(Writes,
                   [](const CellWrite &Each) {
                     return Each.CountsFromOne && (Each.Index % 5 == 4 || Each.Index >= 20);
                   }) ||
      (Writes[0].Target.text().starts_with('_') && !Writes[0].Target.text().starts_with("_m"));
  for (CellWrite &Each : Writes)
    if (Each.CountsFromOne)
      Each.Index = ((Each.Index / 5 - FromOne) * 4 + Each.Index % 5 - FromOne) % 16;
  std::set<std::array<Node, 16>> Seen;
  for (const CellWrite &Anchor : Writes) {
    // Only a cell of the z row, in either layout, can start another depth mapping.
    if (Anchor.Index / 4 != 2 && Anchor.Index % 4 != 2)
      continue;
    Grid Built{.Whole = Anchor.Matrix, .StartsAsIdentity = startsAsIdentity(Code, Anchor.Matrix)};
    for (const CellWrite &Each : Writes)
      if (const Span Arm = armOf(Each.Statement);
          runsWith(regionOf(Each.Statement), Anchor.Statement) &&
          (Arm.Path.empty() || Arm.contains(Anchor.Statement.span()))) {
        Built.Cells[Each.Index] = Each.Written;
        Built.Targets[Each.Index] = Each.Target;
      }
    if (Seen.insert(Built.Cells).second)
      Out.push_back(Built);
  }
}

static const Search GridParts("grids", [](const Unit &Code) {
  std::vector<Node> Found;
  std::set<Node> ReachingDepth; // The functions that write to the z row or beyond.
  Code.root().walk([&](Node Part) {
    if (Part.is(Op::Call) || Part.is(Op::List)) {
      if (literalGrid(Part))
        Found.push_back(Part);
    } else if (Part.is(Op::Assign, "=") && !Part[0].is(Op::Name)) {
      std::vector<CellWrite> Writes;
      collectWrites(Part, Writes);
      if (!Writes.empty())
        Found.push_back(Part);
      if (llvm::any_of(Writes, [](const CellWrite &Write) { return Write.Index >= 10; }))
        ReachingDepth.insert(Part.enclosing(Op::Function));
    }
  });
  std::erase_if(Found, [&](Node Part) {
    return Part.is(Op::Assign) && !ReachingDepth.contains(Part.enclosing(Op::Function));
  });
  return Found;
});

std::vector<Grid> findGrids(const Program &Code, const UnitList &Units, Sources &Files) {
  std::vector<Grid> Found;
  std::set<Span> Seen;
  for (const Unit *Each : Units) {
    std::map<Node, std::vector<CellWrite>> ByFunction;
    for (const Node Part : GridParts.in(*Each))
      if (Part.is(Op::Assign))
        collectWrites(Part, ByFunction[Part.enclosing(Op::Function)]);
      else if (const std::optional<Grid> Literal = literalGrid(Part);
               Literal && Seen.insert(Part.span()).second)
        Found.push_back(*Literal);
    for (const auto &[Function, Writes] : ByFunction) {
      if (!Seen.insert(Function.span()).second)
        continue;
      std::map<std::string_view, std::vector<CellWrite>> ByMatrix;
      for (const CellWrite &Write : Writes)
        ByMatrix[Write.Matrix.is(Op::Call) ? Write.Matrix.text() : Files.text(Write.Matrix.span())].push_back(
            Write);
      for (const auto &Named : ByMatrix)
        if (Named.second.size() <= 128)
          assemble(Code, Named.second, Found);
    }
  }
  return Found;
}

} // namespace revz
