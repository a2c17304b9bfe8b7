// Tells other people's code and build output from the project's own.
#pragma once

#include "lib/project/FileTree.h"

namespace revz {

/// Whether a folder has a name such as `third_party`.
bool isVendorFolderName(std::string_view Name);

/// Whether a folder is a copy of a well-known library. Its name is not enough: engines have their own
/// `vulkan` and `imgui` folders.
bool isLibraryFolder(std::string_view Name, const std::vector<FileTree::Entry> &Contents);

/// Whether a file belongs to a well-known library that is copied into projects file by file.
bool isLibraryFile(std::string_view Name);

/// Whether a folder holds what a build or an editor generated.
bool isBuildFolder(std::string_view Name, const std::vector<FileTree::Entry> &Contents);

} // namespace revz
