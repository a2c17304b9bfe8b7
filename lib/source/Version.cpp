#include "lib/source/Version.h"

const char *revz::version() { return REVZ_VERSION; }
