#include "lib/flow/Origins.h"
#include "lib/host/HostParser.h"
#include "tests/support/MemorySources.h"

#include <algorithm>
#include <gtest/gtest.h>

namespace revz {
namespace {

/// A project in which `probe(x)` marks the expression that a test asks about.
class Probed {
public:
  explicit Probed(const std::map<std::string, std::string> &Texts)
      : Files(Texts), Units(parse()), Code(Units) {}
  explicit Probed(const char *Text) : Probed({{"main.cpp", Text}}) {}

  Node probe() const { return Code.named("probe").at(0).argument(0); }
  std::string type() const { return Code.typeOf(probe()); }
  std::optional<double> constant() const { return Code.constantOf(probe()); }
  std::string origins() const {
    std::vector<std::string_view> Texts;
    for (const Origin &Source : originsOf(Code, probe()))
      Texts.push_back(Source.Value.text());
    std::ranges::sort(Texts);
    std::string Joined;
    for (const std::string_view Text : Texts)
      Joined.append(Joined.empty() ? "" : " ").append(Text);
    return Joined;
  }

private:
  std::vector<Unit> parse() {
    std::vector<Unit> All;
    for (const std::string &Path : Files.paths())
      std::ranges::move(parseHost(*Files.read(Path), {}, Files).Units, std::back_inserter(All));
    return All;
  }

  test::MemorySources Files;
  std::vector<Unit> Units;
  Program Code;
};

TEST(Program, SeesThroughAliasesPointersAndContainers) {
  EXPECT_EQ(Probed(R"(namespace gfx { struct Pass { double depth; }; }
                      using Passes = std::vector<std::shared_ptr<gfx::Pass>>;
                      void f(std::map<int, Passes> &all) { for (auto &pass : all[1]) probe(pass->depth); })")
                .type(),
            "double");
}

TEST(Program, FollowsValuesToTheirOrigins) {
  const std::pair<const char *, const char *> Cases[] = {
      {"int x = 1; void f() { int x = 2; { int x = 3; } probe(x); }", "2"},
      {"struct A { int a, b = 1; }; A x{2, 3}, y = {.b = 4}, z[] = {{5, 6}}; void f(A p) { probe(p.b); }",
       "1 3 4 6"},
      {"struct A { A(int v) : v(v) {} int v; }; A x(1); auto y = std::make_unique<A>(2); void f() { "
       "probe(x.v); }",
       "1 2"},
      {"struct A { void f(int = 1); }; void A::f(int v) { probe(v); } void g(A a) { a.f(); a.f(2); }", "1 2"},
      {"void f(bool) {} void f(float v) { probe(v); } void g() { f(true); f(2.0f); }", "2.0f"},
      {"struct A { virtual void f(int); }; struct B : A { void f(int v) { probe(v); } }; void g(A *a) { "
       "a->f(7); }",
       "7"},
      {"int same(int v) { return v; } void f() { same(1); probe(same(2)); }", "2"},
      {"void run(std::function<void(int)> job) { job(5); } void f() { run([](int v) { probe(v); }); }", "5"},
      {"struct A { static int n; }; int A::n = 4; void f() { probe(A::n); }", "4"},
      {"#if X\nconst int n = 1;\n#else\nconst int n = 2;\n#endif\nvoid f() { probe(n); }", "1 2"},
      {"struct A { int depth; }; A a{1}; void f(Library l) { probe(l.depth); }", "depth"},
      {"int a, b; void f() { a = b; b = a; probe(a); }", ""},
  };
  for (const auto &[Text, Expected] : Cases)
    EXPECT_EQ(Probed(Text).origins(), Expected) << Text;
}

TEST(Program, PrefersWhatAFileIncludes) {
  EXPECT_EQ(Probed({{"a/near.h", "extern float plane;"},
                    {"a/near.cpp", "#include \"a/near.h\"\nfloat plane = 1;"},
                    {"b/near.h", "extern float plane;"},
                    {"b/near.cpp", "#include \"b/near.h\"\nfloat plane = 2;"},
                    {"a/main.cpp", "#include \"b/near.h\"\nvoid f() { probe(plane); }"}})
                .constant(),
            2);
}

TEST(Program, KnowsAConstantOnlyIfNothingChangesIt) {
  const std::pair<const char *, std::optional<double>> Cases[] = {
      {"enum { A = 4, B }; float halve(float x) { return x / 2; } void f() { halve(1); probe(halve(B)); }",
       2.5},
      {"void f() { probe(7 / 2 + -0.5f); }", 2.5},
      {"float x = 1; void f() { slider(&x); probe(x); }", std::nullopt},
      {"float x = 1; void grow(float &v); void grow(float &v) { v++; } void f() { grow(x); probe(x); }",
       std::nullopt},
      {"void f(bool b) { float x = 1; if (b) x = 2; probe(x); }", std::nullopt},
      {"int loop(int n) { return loop(n + 1); } void f() { probe(loop(0)); }", std::nullopt},
  };
  for (const auto &[Text, Expected] : Cases)
    EXPECT_EQ(Probed(Text).constant(), Expected) << Text;
}

TEST(Program, SurvivesDeclarationsThatReferToThemselves) {
  EXPECT_EQ(Probed("using A = B; using B = A; struct C : C, D {}; struct D : C {};"
                   "auto g() { return g(); } void f(C c, A a) { probe(c.x + a.y + g().z); }")
                .constant(),
            std::nullopt);
}

} // namespace
} // namespace revz
