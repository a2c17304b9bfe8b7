#pragma once

#include <dlfcn.h>

/// The definition of a function that a preloaded library has replaced.
#define REPLACED(Function) reinterpret_cast<decltype(&Function)>(dlsym(RTLD_NEXT, #Function))
