// Paths with `/` as their separator. The empty path is the root of the project.
#pragma once

#include <string>
#include <string_view>

namespace revz {

std::string_view fileNameOf(std::string_view Path);
/// The file's name up to its last dot.
std::string_view stemOf(std::string_view Path);
std::string_view folderOf(std::string_view Path);
/// In lower case, without the dot.
std::string extensionOf(std::string_view Path);
std::string joinPath(std::string_view Folder, std::string_view Name);
/// Path with backslashes turned round, and without the `.` and `..` that can be worked out from the text.
std::string normalPath(std::string_view Path);
/// Whether Path is Folder or lies below it.
bool isWithin(std::string_view Path, std::string_view Folder);
/// How many folders two paths share, counted from the root.
int sharedFolders(std::string_view First, std::string_view Second);
/// The way from Folder to Path, which are both absolute or both relative.
std::string relativePath(std::string_view Path, std::string_view Folder);

} // namespace revz
