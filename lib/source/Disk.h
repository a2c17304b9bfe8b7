#pragma once

#include <optional>
#include <string>
#include <system_error>

namespace revz {

/// Reads a regular file, or its first Limit bytes.
std::error_code readBytes(const std::string &Path, std::string &Bytes, size_t Limit = std::string::npos);

/// None if the file cannot be read.
std::optional<std::string> savedBytes(const std::string &Path);

/// Creates or overwrites the file. Throws Error.
void saveBytes(const std::string &Path, std::string_view Bytes);

/// The absolute path without symbolic links, with `/`. None if there is no such file.
std::optional<std::string> realPath(const std::string &Path);

bool existsIn(std::string_view Folder, std::string_view Name);

} // namespace revz
