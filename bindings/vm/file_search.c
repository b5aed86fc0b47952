#include "vm/file_search.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "heap.h"

bool report_unreadable(const char *path) {
  fprintf(stderr, "%s: %s\n", path, strerror(errno));
  return false;
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

// Links to folders are not followed, since they may form a loop.
bool file_search(const char *folder, const char *suffix, PathList *found) {
  struct dirent **entries;
  int count = scandir(folder, &entries, is_visible, alphasort);
  if (count < 0) return report_unreadable(folder);
  bool readable = true;
  const char *separator = path_ends_with(folder, "/") ? "" : "/";
  for (int index = 0; index < count; index++) {
    const char *name = entries[index]->d_name;
    char *path = strcmp(folder, ".") == 0 ? heap_format("%s", name) : heap_format("%s%s%s", folder, separator, name);
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
      readable &= file_search(path, suffix, found);
    } else if (path_ends_with(name, suffix)) {
      array_push(HEAP, *found, heap_format("%s", path));
    }
    free(path);
    free(entries[index]);
  }
  free((void *)entries);
  return readable;
}
