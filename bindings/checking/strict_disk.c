#include "checking/strict_disk.h"

#include <dirent.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "heap.h"

// By the thread's locale. A name that is not text in it matches nothing.
static bool same_but_for_case(const char *a, const char *b) {
  wchar_t wide_a[NAME_MAX + 1], wide_b[NAME_MAX + 1];
  return mbstowcs(wide_a, a, COUNT_OF(wide_a)) < COUNT_OF(wide_a) &&
         mbstowcs(wide_b, b, COUNT_OF(wide_b)) < COUNT_OF(wide_b) && wcscasecmp(wide_a, wide_b) == 0;
}

// How the folder spells the name, from malloc; or NULL if it has none like it.
static char *spelling_in(const char *folder, const char *name) {
  DIR *listing = opendir(folder);
  if (!listing) return NULL;
  char *spelling = NULL;
  for (const struct dirent *entry; (entry = readdir(listing));) {
    if (strcmp(entry->d_name, name) != 0 && (spelling || !same_but_for_case(entry->d_name, name))) continue;
    free(spelling);
    spelling = heap_format("%s", entry->d_name);
  }
  closedir(listing);
  return spelling;
}

// The whole path of the file as the disk spells it, from malloc; or NULL if there is none like it.
static char *spelling_of(const char *project, const char *path) {
  char *whole = heap_format("%s", project), *parts = heap_format("%s", path), *rest = parts;
  for (const char *part; whole && (part = strsep(&rest, "/"));) {
    char *folder = whole, *name = spelling_in(folder, part);
    whole = name ? heap_format("%s/%s", folder, name) : NULL;
    free(name);
    free(folder);
  }
  free(parts);
  return whole;
}

// Case is compared in UTF-8 where the system has that locale, and otherwise in ASCII.
static bool is_wrongly_cased(StrictDisk *state, const DiskRequest *request) {
  locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(unicode);
  char *whole = spelling_of(request->project, request->path);
  uselocale(before);
  if (unicode) freelocale(unicode);
  const char *right = whole ? whole + strlen(request->project) + 1 : request->path;
  bool differs = strcmp(right, request->path) != 0;
  if (differs) snprintf(state->problem, sizeof state->problem, "wrong case: the file is spelled '%s'", right);
  free(whole);
  return differs;
}

static const char *serve_strictly(void *context, const DiskRequest *request, Text *answer) {
  StrictDisk *state = context;
  if (disk_writes(request->operation)) return NULL;
  bool names_code_or_asset = request->operation == DISK_READ_SCRIPT || request->operation == DISK_READ_ASSET;
  if (names_code_or_asset && is_wrongly_cased(state, request)) return state->problem;
  Disk live = disk_live();
  return live.serve(live.context, request, answer);
}

Disk strict_disk(StrictDisk *state) { return (Disk){serve_strictly, state}; }
