#include "lib/flow/Graph.h"

#include <array>
#include <gtest/gtest.h>

namespace revz {
namespace {

Unit smallUnit() {
  UnitBuilder Builder;
  Builder.add({.Kind = Op::Name, .Text = Builder.intern("abandoned")});
  const uint32_t Value = Builder.add({.Kind = Op::Number, .Text = Builder.intern("1'000.5f")});
  const uint32_t Far = Builder.add({.Kind = Op::Var, .Text = Builder.intern("far")}, std::array{Value});
  const uint32_t Root = Builder.add({.Kind = Op::File}, std::array{Far});
  return std::move(Builder).finish({.Root = Root});
}

TEST(Graph, IndexesOnlyWhatTheRootReaches) {
  const Unit Code = smallUnit();
  EXPECT_TRUE(Code.named("abandoned").empty());
  ASSERT_EQ(Code.named("far").size(), 1U);
  EXPECT_EQ(Code.named("far")[0].initializer().number(), 1000.5);
}

TEST(Graph, SurvivesSerializationAndRefusesEveryTruncation) {
  std::string Bytes;
  smallUnit().serialize(Bytes);
  std::string_view Whole = Bytes;
  EXPECT_EQ(Unit::deserialize(Whole).value_or(Unit()).dump(), smallUnit().dump());
  for (size_t Size = 0; Size < Bytes.size(); ++Size) {
    std::string_view Cut(Bytes.data(), Size);
    EXPECT_FALSE(Unit::deserialize(Cut)) << Size;
  }
}

} // namespace
} // namespace revz
