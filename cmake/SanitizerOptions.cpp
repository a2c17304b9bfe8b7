// LLVM's libraries are not instrumented, but its allocators are inline, so only half of their calls would
// mark memory as usable.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char *__asan_default_options() { return "allow_user_poisoning=0"; }
