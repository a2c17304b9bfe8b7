#include "lib/source/SourceFile.h"

#include "lib/source/Error.h"

#include <algorithm>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/xxhash.h>

namespace revz {

static constexpr std::string_view Utf8Mark = "\xEF\xBB\xBF";

SourceFile::SourceFile(std::string Path, std::string Bytes) : Path(std::move(Path)) {
  const llvm::ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (llvm::hasUTF16ByteOrderMark(Raw) && llvm::convertUTF16ToUTF8String(Raw, Text)) {
    SavedAs = Bytes[0] == '\xFF' ? Encoding::Utf16Little : Encoding::Utf16Big;
  } else if (Bytes.starts_with(Utf8Mark)) {
    SavedAs = Encoding::Utf8WithMark;
    Text = Bytes.substr(Utf8Mark.size());
  } else {
    Text = std::move(Bytes);
  }
  Digest = llvm::xxh3_64bits(Text);
}

SourceFile SourceFile::ofText(std::string Path, std::string Text) {
  SourceFile File(std::move(Path), "");
  File.Text = std::move(Text);
  File.Digest = llvm::xxh3_64bits(File.Text);
  return File;
}

std::string SourceFile::encode(std::string_view NewText) const {
  if (SavedAs == Encoding::Bytes)
    return std::string(NewText);
  std::string Marked = std::string(Utf8Mark).append(NewText);
  if (SavedAs == Encoding::Utf8WithMark)
    return Marked;

  llvm::SmallVector<llvm::UTF16, 0> Units;
  if (!llvm::convertUTF8ToUTF16String(Marked, Units))
    throw Error("the new text of " + Path + " cannot be saved as UTF-16");
  const int FirstShift = SavedAs == Encoding::Utf16Little ? 0 : 8;
  std::string Bytes;
  for (const llvm::UTF16 Unit : Units) {
    Bytes += static_cast<char>(Unit >> FirstShift);
    Bytes += static_cast<char>(Unit >> (8 - FirstShift));
  }
  return Bytes;
}

Position SourceFile::position(uint32_t Offset) const {
  std::vector<uint32_t> &LineStarts = KnownLines->Starts;
  std::call_once(KnownLines->IsFilled, [&] {
    LineStarts.push_back(0);
    for (uint32_t At = 0; At < Text.size(); ++At)
      if (Text[At] == '\n' || (Text[At] == '\r' && Text[At + 1] != '\n'))
        LineStarts.push_back(At + 1);
  });
  const auto Line = static_cast<uint32_t>(std::ranges::upper_bound(LineStarts, Offset) - LineStarts.begin());
  return {Line, Offset - LineStarts[Line - 1] + 1};
}

uint32_t SourceFile::lineStart(uint32_t Offset) const { return Offset + 1 - position(Offset).Column; }

uint32_t SourceFile::lineEnd(uint32_t Offset) const {
  return static_cast<uint32_t>(std::min(Text.find_first_of("\r\n", lineStart(Offset)), Text.size()));
}

std::string_view SourceFile::indentation(uint32_t Offset) const {
  const std::string_view Rest = std::string_view(Text).substr(lineStart(Offset));
  return Rest.substr(0, Rest.find_first_not_of(" \t"));
}

} // namespace revz
