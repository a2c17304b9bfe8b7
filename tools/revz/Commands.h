// One function per subcommand, each in its own file. Only Main.cpp sees CLI11, which is slow to compile.
#pragma once

namespace revz {

enum class Exit { Done = 0, WorkLeft = 1, CouldNotRun = 2 };

} // namespace revz
