#include "lib/report/Formats.h"
#include "lib/report/RulePages.h"
#include "lib/report/Wording.h"
#include "lib/source/Version.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace revz {

using llvm::json::Array;
using llvm::json::Object;

static std::string utf8(const std::string &Bytes) {
  return llvm::json::isUTF8(Bytes) ? Bytes : llvm::json::fixUTF8(Bytes);
}

template <typename Item, typename Function>
static Array arrayOf(const std::vector<Item> &Items, Function Convert) {
  Array Result;
  for (const Item &Each : Items)
    Result.push_back(Convert(Each));
  return Result;
}

/// One item at a time, since each takes a hundred times the memory of its text.
template <typename Item, typename Function>
static void writeArray(llvm::json::OStream &Json, llvm::StringRef Key, const std::vector<Item> &Items,
                       Function Convert) {
  Json.attributeArray(Key, [&] {
    for (const Item &Each : Items)
      Json.value(Convert(Each));
  });
}

static Object located(const Location &Where, Object Fields) {
  Fields["path"] = utf8(Where.Path);
  Fields["line"] = Where.Begin.Line;
  Fields["column"] = Where.Begin.Column;
  Fields["end_line"] = Where.End.Line;
  Fields["end_column"] = Where.End.Column;
  return Fields;
}

static Object jsonFinding(const Finding &Found) {
  const auto Step = [](const Remark &Why) { return located(Why.Where, Object{{"message", utf8(Why.Text)}}); };
  const auto Change = [](const Replacement &New) {
    return located(New.Where, Object{{"text", utf8(New.Text)}});
  };
  return located(Found.Where, Object{{"rule", Found.Rule},
                                     {"severity", nameOf(Found.Level)},
                                     {"message", utf8(Found.Message)},
                                     {"advice", utf8(Found.Advice)},
                                     {"fix", nameOf(Found.Confidence)},
                                     {"applied", Found.Done},
                                     {"pending", Found.Pending},
                                     {"edits", arrayOf(Found.Replacements, Change)},
                                     {"because", arrayOf(Found.Because, Step)}});
}

void writeJson(const Report &Said, llvm::raw_ostream &Out) {
  const auto Unread = [](const Remark &Why) {
    return Object{{"path", utf8(Why.Where.Path)}, {"line", Why.Where.Begin.Line}, {"reason", utf8(Why.Text)}};
  };
  llvm::json::OStream Json(Out, /*IndentSize=*/2);
  Json.object([&] {
    writeArray(Json, "findings", Said.Findings, jsonFinding);
    writeArray(Json, "unanalyzed", Said.Unanalyzed, Unread);
    Json.attribute("version", 1);
  });
  Out << '\n';
}

static Object sarifArtifact(const Location &Where) {
  std::string Uri;
  for (const char Byte : Where.Path)
    Uri += llvm::isAlnum(Byte) || llvm::StringRef("/-._~").contains(Byte)
               ? std::string(1, Byte)
               : "%" + llvm::toHex(llvm::StringRef(&Byte, 1));
  return Object{{"uri", Uri}};
}

static Object sarifRegion(const Location &Where) {
  return Object{{"startLine", Where.Begin.Line},
                {"startColumn", Where.BeginCharacter},
                {"endLine", Where.End.Line},
                {"endColumn", Where.EndCharacter}};
}

static Object sarifLocation(const Location &Where) {
  return Object{{"physicalLocation",
                 Object{{"artifactLocation", sarifArtifact(Where)}, {"region", sarifRegion(Where)}}}};
}

/// In a message, square brackets make a link and braces a placeholder.
static Object sarifMessage(const std::string &Text) {
  std::string Escaped;
  for (const char Byte : utf8(Text)) {
    if (Byte == '[' || Byte == ']' || Byte == '\\')
      Escaped += '\\';
    Escaped.append(Byte == '{' || Byte == '}' ? 2 : 1, Byte);
  }
  return Object{{"text", Escaped}};
}

static Object sarifFix(const Finding &Found) {
  Array Changes;
  for (size_t Index = 0; Index < Found.Replacements.size(); ++Index) {
    const Replacement &New = Found.Replacements[Index];
    if (Index == 0 || Found.Replacements[Index - 1].Where.Path != New.Where.Path)
      Changes.push_back(Object{{"artifactLocation", sarifArtifact(New.Where)}, {"replacements", Array()}});
    Changes.back()
        .getAsObject()
        ->getArray("replacements")
        ->push_back(Object{{"deletedRegion", sarifRegion(New.Where)},
                           {"insertedContent", Object{{"text", utf8(New.Text)}}}});
  }
  const char *Description = Found.Confidence == Fix::Exact ? "Rewrite for reverse-Z" : "A guess, to review";
  return Object{{"description", sarifMessage(Description)}, {"artifactChanges", std::move(Changes)}};
}

static Object sarifCodeFlow(const Finding &Found) {
  std::vector<Remark> Steps = Found.Because;
  Steps.push_back({Found.Where, Found.Message});
  const auto Step = [](const Remark &Why) {
    Object Place = sarifLocation(Why.Where);
    Place["message"] = sarifMessage(Why.Text);
    return Object{{"location", std::move(Place)}};
  };
  return Object{{"threadFlows", Array{Object{{"locations", arrayOf(Steps, Step)}}}}};
}

static Object sarifResult(const Finding &Found) {
  Object Result{{"ruleId", Found.Rule},
                {"level", nameOf(Found.Level)},
                {"message", sarifMessage(oneLineMessage(Found))},
                {"locations", Array{sarifLocation(Found.Where)}},
                {"partialFingerprints", Object{{"revz/v1", Found.Fingerprint}}},
                {"properties", Object{{"fix", nameOf(Found.Confidence)}}}};
  if (!Found.Replacements.empty())
    Result["fixes"] = Array{sarifFix(Found)};
  if (!Found.Because.empty())
    Result["codeFlows"] = Array{sarifCodeFlow(Found)};
  return Result;
}

static Object sarifRule(const RulePage &Page) {
  const std::string Summary(Page.Summary);
  return Object{{"id", std::string(Page.Rule)},
                {"shortDescription", Object{{"text", Summary}}},
                {"help", Object{{"text", Summary}, {"markdown", std::string(Page.Markdown)}}}};
}

void writeSarif(const Report &Said, llvm::raw_ostream &Out) {
  const auto Unread = [](const Remark &Why) {
    return Object{{"level", "warning"},
                  {"message", sarifMessage("not analyzed: " + Why.Text)},
                  {"locations", Array{sarifLocation(Why.Where)}}};
  };
  Object Driver{{"name", "revz"}, {"semanticVersion", version()}, {"rules", arrayOf(rulePages(), sarifRule)}};
  Object Invocation{{"executionSuccessful", true},
                    {"toolExecutionNotifications", arrayOf(Said.Unanalyzed, Unread)}};
  llvm::json::OStream Json(Out, /*IndentSize=*/2);
  const auto WriteRun = [&] {
    Json.attribute("columnKind", "unicodeCodePoints");
    Json.attribute("invocations", Array{std::move(Invocation)});
    writeArray(Json, "results", Said.Findings, sarifResult);
    Json.attribute("tool", Object{{"driver", std::move(Driver)}});
  };
  Json.object([&] {
    Json.attribute("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    Json.attributeArray("runs", [&] { Json.object(WriteRun); });
    Json.attribute("version", "2.1.0");
  });
  Out << '\n';
}

} // namespace revz
