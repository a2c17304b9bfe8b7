#include "lib/host/HostParser.h"

#include "lib/host/TokenParser.h"
#include "tests/support/MemorySources.h"
#include "tests/support/Samples.h"

#include <gtest/gtest.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <random>

namespace revz {
namespace {

using test::repeat;

using Strings = std::vector<std::string>;

struct HostFile {
  explicit HostFile(const std::string &Text, std::map<std::string, std::string> Headers = {},
                    const Strings &Defines = {}, const std::string &Path = "main.cpp")
      : Files((Headers[Path] = Text, Headers)), Result(parseHost(*Files.read(Path), Defines, Files)) {}

  const Unit &unit() const { return Result.Units.at(0); }
  Node named(std::string_view Name) const { return unit().named(Name).at(0); }
  size_t count(std::string_view Name) const { return unit().named(Name).size(); }
  std::string_view text(Node Wanted) { return Files.text(Wanted.span()); }
  Strings gaps() const {
    Strings Reasons;
    for (const Gap &Found : Result.Gaps)
      Reasons.push_back(Found.Reason);
    return Reasons;
  }

  test::MemorySources Files;
  Parsed Result;
};

/// The declarations of Text, on one line.
std::string graphOf(const std::string &Text) {
  const std::string Dump = HostFile(Text).unit().dump();
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(llvm::StringRef(Dump).drop_front(5).drop_back(2), Words);
  return llvm::join(Words, " ");
}

std::string bodyOf(const std::string &Statements) {
  const std::string Graph = graphOf("void f() {" + Statements + "\n}");
  return llvm::StringRef(Graph).split("(Block ").second.drop_back(2).str();
}

size_t heightOf(Node Top) {
  size_t Below = 0;
  for (const Node Child : Top)
    Below = std::max(Below, heightOf(Child));
  return Below + 1;
}

using Table = std::initializer_list<std::pair<const char *, const char *>>;

TEST(HostParser, LowersDeclarationsWithoutTheirHeaders) {
  for (
      const auto &[Text, Graph] : Table{
          {"API HRESULT WINAPI A<T>::f(_In_reads_(4) const FLOAT *p, Op c = eLess) const override;",
           "(Function f :HRESULT (Tag scope :A) (Param p :FLOAT) (Param c :Op (Name eLess)))"},
          {"A::A() : n(1), Base{2} {}",
           "(Function A (Tag scope :A) (Block (Assign = (Name n) (List (Number 1))) "
           "(Assign = (Name Base) (List (Number 2)))))"},
          {"template <class T> struct API A final : public B<T> { Q_OBJECT public: T n = 1, f[2]{}; ~A(); };",
           "(Record A (Tag base :B<T>) (Var n :T (Number 1)) (Var f :T[2] (List)) (Function ~A))"},
          {"namespace a::b { enum class E : u8 { X = 1, Y }; }",
           "(Namespace a (Namespace b (Enum E (Enumerator X (Number 1)) (Enumerator Y))))"},
          {"typedef struct { int a : 3; } S; using P = const S *;", "(Record S (Var a :int)) (Alias P :S)"},
          {"struct { mat4 p; } ubo;", "(Record (Var p :mat4)) (Var ubo)"},
          {"Camera c(vec3(1)); Camera make(Lens &);",
           "(Var c :Camera (List (Call vec3 (Empty) (Number 1)))) (Function make :Camera (Param :Lens))"},
          {"extern float n; void (*hook)(int) = f;", "(Var n :float (Tag extern)) (Var hook :void (Name f))"},
          {"auto operator<(A, A) noexcept -> bool;", "(Function operator< :bool (Param :A) (Param :A))"},
          {"CVAR(near, 0.1f)\nint a;", "(Call CVAR (Empty) (Name near) (Number 0.1f)) (Var a :int)"}})
    EXPECT_EQ(graphOf(Text), Graph);
}

TEST(HostParser, LowersStatementsAndExpressionsAsWritten) {
  for (const auto &[Text, Graph] : Table{
           {"a = b->c[1] - d * -e;",
            "(Assign = (Name a) (Binary - (Index (Member c (Name b)) (Number 1)) (Binary * (Name d) "
            "(Unary - (Name e)))))"},
           {"Desc d = {.a.b = vk::Op::eLess, .c{1}, [2] = 3};",
            "(Var d :Desc (List (Designator a (Designator b (Name eLess :vk::Op))) (Designator c (List "
            "(Number 1))) (Designator [2] (Number 3))))"},
           {"std::make_shared<A>(new B, C{1})->run();",
            "(Call run (Call make_shared :std<A> (Empty) (Call B (Empty)) (Call C (Empty) (Number 1))))"},
           {"f(a < b, c > -d);",
            "(Call f (Empty) (Binary < (Name a) (Name b)) (Binary > (Name c) (Unary - (Name d))))"},
           {"x = pi_v<float> * 2;", "(Assign = (Name x) (Binary * (Name pi_v :<float>) (Number 2)))"},
           {"return (GLfloat)-a + (b) - static_cast<T>(c);",
            "(Return (Binary - (Binary + (Cast :GLfloat (Unary - (Name a))) (Name b)) (Cast :T (Name c))))"},
           {"if (A *p = q) ; else if (a && b(c)) ;",
            "(Block (Var p :A (Name q)) (If (Name p) (Empty) (If (Binary && (Name a) (Call b (Empty) "
            "(Name c))) (Empty))))"},
           {"for (auto [k, v] : m) continue;",
            "(Block (Var k :auto) (Var v :auto) (ForEach (Var [k,v] :auto) (Name m) (Jump continue)))"},
           {"switch (a) { case B::C: default: break; }",
            "(Switch (Name a) (Block (Case (Name C :B)) (Case) (Jump break)))"},
           {"run([&, z = 1](int a) mutable { return a; });",
            "(Call run (Empty) (Lambda (Param a :int) (Block (Var z (Number 1)) (Return (Name a)))))"},
           {"PROFILE\n f(1);", "(Name PROFILE) (Call f (Empty) (Number 1))"},
           {"EACH(x) { break; }", "(Call EACH (Empty) (Name x)) (Block (Jump break))"},
           {"s = \"a\" PRIu64 R\"x(b)x\";", "(Assign = (Name s) (String ab))"},
           {"[pass setBias:1 slope:2];", "(Call setBias (Name pass) (Number 1) (Number 2))"}})
    EXPECT_EQ(bodyOf(Text), Graph);
}

TEST(HostParser, ReadsCppKeywordsAsNamesInC) {
  const HostFile File("void f(int class) { new = class; }", {}, {}, "main.c");
  EXPECT_TRUE(File.named("new").parent().is(Op::Assign));
  EXPECT_EQ(File.unit().info().Lang, Language::C);
}

TEST(HostParser, KeepsExactBytesThroughMacros) {
  HostFile File("#include \"a.h\"\nvoid f() { CHECK(set( FAR , (a + b) )); y = ID(c); z = TWICE(d) * 3; }",
                {{"a.h", "#include \"b.h\"\n#define CHECK(x) if (!(x)) stop()\n#define FAR (LIMIT)\n"
                         "#define ID(x) x\n#define TWICE(x) x - x\n"},
                 {"b.h", "#if SMALL\n#define LIMIT 1.f\n#else\n#define LIMIT 100.f\n#endif\n"}});
  const Node Call = File.named("set"), Far = Call.argument(0), Sum = Call.argument(1);
  EXPECT_EQ(File.text(Call), "set( FAR , (a + b) )");
  EXPECT_FALSE(Call.has(FromMacro) || Call.has(Inexact));
  EXPECT_EQ(File.text(Far), "FAR");
  EXPECT_TRUE(Far.has(FromMacro) && !Far.has(Inexact) && !Far.has(Parenthesized));
  EXPECT_EQ(Far.token().Path, "b.h");
  EXPECT_EQ(File.Files.text(Far.token()), "100.f");
  EXPECT_EQ(File.text(Sum), "a + b");
  EXPECT_TRUE(Sum.has(Parenthesized));
  EXPECT_TRUE(File.named("stop").has(Inexact));
  EXPECT_EQ(File.text(File.named("y").parent()), "y = ID(c)");
  EXPECT_TRUE(File.named("*").has(Inexact));
  EXPECT_EQ(File.named("a.h").detail(), "a.h");
}

TEST(HostParser, KeepsWhatAMacroWouldHide) {
  const HostFile File("#define CHECK(call) (void)0\n#define GL_LESS 0x0201\n#define glDepthFunc loaded\n"
                      "void f() { CHECK(glDepthFunc(GL_LESS)); }");
  EXPECT_TRUE(File.unit().named("glDepthFunc").back().argument(0).is(Op::Name, "GL_LESS"));
}

TEST(HostParser, ParsesEveryLiveBranch) {
  HostFile File("void f() {\n#ifdef _WIN32\nint a = d3d();\n#elif 0\ndead();\n#else\nint a = gl();\n#endif\n"
                "set(mode,\n#if A\nfirst\n#else\nsecond\n#endif\n);\nlast(); }");
  EXPECT_EQ(File.count("d3d") + File.count("gl"), 2U);
  EXPECT_EQ(File.count("dead"), 0U);
  EXPECT_EQ(File.count("last"), 1U);
  for (const char *Arm : {"first", "second"})
    EXPECT_EQ(File.named(Arm).parent().argument(1), File.named(Arm));
  EXPECT_TRUE(File.named("defined(_WIN32)").span().contains(File.named("d3d").span()));
  EXPECT_EQ(File.gaps(), Strings());
}

TEST(HostParser, ListsDepthLogicThatItCannotReach) {
  const std::string Macro = "#ifdef GL\n#define TEST GL_LESS\n#else\n#define TEST 1\n#endif\n";
  EXPECT_EQ(HostFile(Macro).gaps(),
            Strings{"this definition of `TEST` is in an inactive #if branch; select it with -D"});
  EXPECT_EQ(HostFile(Macro, {}, {"GL"}).gaps(), Strings());
  EXPECT_EQ(HostFile("void f() {\n#if A\nif (depth) {\n#else\nb();\n#endif\n}").gaps(),
            Strings{"`depth` is in an inactive #if branch that splits a statement; select it with -D"});
  EXPECT_EQ(HostFile("#define FIRST(a, b) a\nint x = FIRST(1, clearDepth());").gaps(),
            Strings{"`clearDepth` is in an argument that its macro drops"});
  EXPECT_EQ(HostFile("void f(int a + depthBias());").gaps(),
            Strings{"the code around `depthBias` could not be parsed"});
  EXPECT_EQ(HostFile("void f(int a + other());").gaps(), Strings());
}

TEST(HostParser, ReadsFilesAsPeopleSaveThem) {
  const std::string Clean = bodyOf("a();\nb(1);");
  for (const std::string &Between :
       Strings{"// \x95\\\n", "// \x95\\ \r\n", "// \xE9\r", "\f", std::string(1, '\0'), "\\\r\n"})
    EXPECT_EQ(bodyOf("a();" + Between + "b(1);"), Clean);
  EXPECT_EQ(HostFile("void f() { a(\"\x95\\\"); b(); }").count("b"), 1U);
}

TEST(HostParser, RefusesWhatNestsTooDeeply) {
  constexpr size_t Many = 20'000;
  for (const std::string &Deep :
       {repeat("(", Many) + "a" + repeat(")", Many), repeat("{", Many) + repeat("}", Many),
        repeat("!", Many) + "a", repeat("a + ", Many) + "a", repeat("a = ", Many) + "a",
        repeat("a.", Many) + "a", repeat("if (a) ; else ", Many), repeat("do ", Many),
        repeat("[]{", Many) + repeat("}", Many), repeat("struct A {", Many) + repeat("};", Many)}) {
    const HostFile File("void f() {" + Deep + "; }\nint after;");
    EXPECT_EQ(File.gaps(), Strings{"the code nests deeper than 1000 levels"}) << Deep.substr(0, 20);
    EXPECT_LT(heightOf(File.unit().root()), MaxLevels + 20);
    EXPECT_EQ(File.count("after"), 1U);
  }
}

TEST(HostParser, RefusesMacrosThatExplode) {
  std::string Doubling = "#define M0 a\n";
  for (int Level = 1; Level < 60; ++Level)
    Doubling += "#define M" + std::to_string(Level) + repeat(" M" + std::to_string(Level - 1), 2) + "\n";
  for (const std::string &Text :
       {Doubling + "int x = M59;", Doubling + "#define F(x) x\nint x = F(M59);",
        "#define F(x) x x x x\nint x = " + repeat("F(", 40) + "a" + repeat(")", 40),
        "#define F(x) x\nint x = " + repeat("F(", 20'000) + "a" + repeat(")", 20'000)}) {
    const Strings Gaps = HostFile(Text).gaps();
    ASSERT_EQ(Gaps.size(), 1U);
    EXPECT_TRUE(Gaps[0].starts_with("macros expand to more than"));
  }
}

/// A random expression, with the parentheses that Precedence needs, and its graph.
std::pair<std::string, std::string> randomExpression(std::mt19937 &Random, int Size, size_t Precedence) {
  static const Strings Operators{"||", "&&", "|", "==", "<=", "<<", "-", "/"},
      Spaces{"", " ", "\r\n\t", "/* ) */"};
  const std::string Space = ' ' + Spaces[Random() % Spaces.size()];
  if (Size == 0) {
    const std::string Name = "n" + std::to_string(Random() % 100);
    return {Name + Space, "(Name " + Name + ")"};
  }
  const size_t Level = Random() % Operators.size();
  const auto [Left, LeftGraph] = randomExpression(Random, Size / 2, Level);
  const auto [Right, RightGraph] = randomExpression(Random, (Size - 1) / 2, Level + 1);
  const std::string Text = Left + Operators[Level] + Space + Right;
  return {Level < Precedence ? '(' + Text + ')' : Text,
          "(Binary " + Operators[Level] + ' ' + LeftGraph + ' ' + RightGraph + ')'};
}

TEST(HostParser, GivesRandomExpressionsTheirShapeAndBytes) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 200; ++Round) {
    const auto [Text, Graph] = randomExpression(Random, 12, 0);
    ASSERT_EQ(bodyOf("return " + Text + ';'), "(Return " + Graph + ')') << Text;
    HostFile File("int x = " + Text + ';');
    const Node Right = File.named("x").initializer()[1];
    ASSERT_EQ(File.Files.text(Right.token()), Right.text());
    EXPECT_TRUE(llvm::StringRef(Graph).contains(
        llvm::StringRef(bodyOf("return " + std::string(File.text(Right)) + ';')).drop_front(8).drop_back()));
  }
}

TEST(HostParser, NeverLosesADepthCallInSilence) {
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::StringRef(
      "a|B|int|const|struct|enum|namespace|if|else|for|do|switch|case|return|new|try|(|)|[|]|{|}|;|,|.|"
      ":|::|?|=|<|>|*|&|1|\"s\"|M|\n#if A\n|\n#else\n|\n#endif\n|\n#define M(x) (x\n")
      .split(Words, '|');
  std::mt19937 Random(2);
  const auto Noise = [&] {
    std::string Text;
    for (size_t Count = Random() % 12; Count > 0; --Count)
      Text += Words[Random() % Words.size()].str() + ' ';
    return Text;
  };
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Text = "void f() { " + Noise();
    Text += "; glDepthFunc(GL_LESS); ";
    Text += Noise() + '}';
    const HostFile File(Text);
    EXPECT_TRUE(File.count("glDepthFunc") > 0 || !File.gaps().empty()) << Text;
    File.unit().root().walk([&](Node Each) {
      EXPECT_LE(Each.span().Begin, Each.span().End) << Text;
      EXPECT_LE(Each.span().End, Text.size()) << Text;
    });
  }
}

} // namespace
} // namespace revz
