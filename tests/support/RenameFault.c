// Preloaded into revz, this makes something go wrong just before it moves its Nth new file into place.
// FAULT_AT is N. FAULT is a signal's number, `fail` for a full disk, or a command to run.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int rename(const char *From, const char *To) {
  static int Count = 0;
  if (strstr(From, ".revz-journal/") && strstr(From, ".new") && ++Count == atoi(getenv("FAULT_AT"))) {
    const char *Fault = getenv("FAULT");
    if (strcmp(Fault, "fail") == 0) {
      errno = ENOSPC;
      return -1;
    }
    unsetenv("LD_PRELOAD");
    if (atoi(Fault) > 0 ? raise(atoi(Fault)) : system(Fault))
      abort();
  }
  return renameat(AT_FDCWD, From, AT_FDCWD, To);
}
