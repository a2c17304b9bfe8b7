#include "tests/support/Savings.h"

#include "lib/source/SourceFile.h"

namespace revz::test {

static std::string withCrLf(const std::string &Text) {
  std::string Result;
  for (const char Byte : Text)
    Result += Byte == '\n' ? "\r\n" : std::string(1, Byte);
  return Result;
}

static std::string marked(const std::string &Mark, const std::string &Text) {
  return SourceFile("", Mark).encode(Text);
}

const std::vector<Saving> &savings() {
  static const std::vector<Saving> All{
      {"CRLF", withCrLf},
      {"BOM", [](const std::string &Text) { return marked("\xEF\xBB\xBF", Text); }},
      {"UTF-16LE", [](const std::string &Text) { return marked("\xFF\xFE", withCrLf(Text)); }},
      {"UTF-16BE", [](const std::string &Text) { return marked("\xFE\xFF", Text); }},
      {"no last newline",
       [](const std::string &Text) { return Text.substr(0, Text.find_last_not_of('\n') + 1); }},
  };
  return All;
}

} // namespace revz::test
