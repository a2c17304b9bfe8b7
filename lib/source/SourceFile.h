#pragma once

#include "lib/source/Span.h"

#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

namespace revz {

/// Line and byte column, both from 1.
struct Position {
  uint32_t Line = 1;
  uint32_t Column = 1;
};

/// A file's text as every stage sees it: no byte order mark, UTF-16 turned into UTF-8, and all other
/// bytes and line ends as saved.
class SourceFile {
public:
  SourceFile(std::string Path, std::string Bytes);
  /// A file whose text has been decoded already.
  static SourceFile ofText(std::string Path, std::string Text);

  const std::string &path() const { return Path; }
  const std::string &text() const { return Text; }
  /// A hash of the text. Whatever is remembered about a file is keyed by this, as its text can be edited.
  uint64_t digest() const { return Digest; }
  /// The bytes to save for NewText, in this file's encoding and with its byte order mark.
  std::string encode(std::string_view NewText) const;

  Position position(uint32_t Offset) const;
  uint32_t lineStart(uint32_t Offset) const;
  /// Where the line's text ends, before CR or LF.
  uint32_t lineEnd(uint32_t Offset) const;
  /// The leading white space of the line that holds Offset.
  std::string_view indentation(uint32_t Offset) const;

private:
  enum class Encoding : uint8_t { Bytes, Utf8WithMark, Utf16Little, Utf16Big };

  std::string Path;
  std::string Text;
  uint64_t Digest = 0;
  Encoding SavedAs = Encoding::Bytes;
  /// Filled by the first thread that asks for a position.
  struct Lines {
    std::once_flag IsFilled;
    std::vector<uint32_t> Starts;
  };
  std::shared_ptr<Lines> KnownLines = std::make_shared<Lines>();
};

/// The project's files. Paths are relative to its root.
class Sources {
public:
  virtual ~Sources() = default;

  /// Null if there is no such file. The file lives as long as this object.
  virtual const SourceFile *read(const std::string &Path) = 0;
  /// The project file that `#include` of Spelling in From means. None for system and vendored headers.
  virtual std::optional<std::string> resolveInclude(std::string_view Spelling, const std::string &From) = 0;
  /// Every file of the project that is neither ignored nor vendored, source or not, sorted.
  virtual const std::vector<std::string> &paths() = 0;
  /// The text of each vendored header that `#include <Spelling>` may mean. It shows what a release offers.
  virtual const std::vector<std::string> &libraryHeaders(const std::string & /*Spelling*/) {
    static const std::vector<std::string> None;
    return None;
  }

  /// The digest of the file, which may be known without reading it. Zero if there is no such file.
  virtual uint64_t digestOf(const std::string &Path) {
    const SourceFile *File = read(Path);
    return File ? File->digest() : 0;
  }
  /// Says that of a file that was read, only the directives count, and where the first Placed of them stand.
  virtual void usedDirectivesOnly(const SourceFile & /*File*/, uint32_t /*Placed*/) {}
  /// The file of a node, for a look at the text in and right around that node.
  virtual const SourceFile &around(const Span &Where) { return *read(Where.Path); }
  std::string_view text(const Span &Where) {
    return std::string_view(around(Where).text()).substr(Where.Begin, Where.End - Where.Begin);
  }
};

} // namespace revz
