// `perigee test`: finding the test files and their projects, and counting the results.
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "array.h"
#include "heap.h"
#include "testing/test_case.h"
#include "vm/project.h"

#define TEST_SUFFIX "_test.lua"

typedef ARRAY(char *) PathList;

static bool report_unreadable(const char *path) {
  fprintf(stderr, "%s: %s\n", path, strerror(errno));
  return false;
}

static bool is_test_name(const char *name) {
  size_t length = strlen(name), suffix = strlen(TEST_SUFFIX);
  return length >= suffix && strcmp(name + length - suffix, TEST_SUFFIX) == 0;
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

// Links to folders are not followed, since they may form a loop.
static bool search_folder(const char *folder, PathList *found) {
  struct dirent **entries;
  int count = scandir(folder, &entries, is_visible, alphasort);
  if (count < 0) return report_unreadable(folder);
  bool readable = true;
  const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
  for (int index = 0; index < count; index++) {
    const char *name = entries[index]->d_name;
    char *path = strcmp(folder, ".") == 0 ? heap_format("%s", name) : heap_format("%s%s%s", folder, separator, name);
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
      readable &= search_folder(path, found);
    } else if (is_test_name(name)) {
      array_push(HEAP, *found, heap_format("%s", path));
    }
    free(path);
    free(entries[index]);
  }
  free((void *)entries);
  return readable;
}

static bool search(const char *path, PathList *found) {
  struct stat status;
  if (stat(path, &status) != 0 || access(path, R_OK) != 0) return report_unreadable(path);
  if (S_ISDIR(status.st_mode)) return search_folder(path, found);
  array_push(HEAP, *found, heap_format("%s", path));
  return true;
}

static bool has_main_file(const char *folder, int length) {
  char *path = heap_format("%.*s/main.lua", length, folder);
  bool found = access(path, F_OK) == 0;
  free(path);
  return found;
}

// The length of the start of an absolute path that is the file's project.
static int project_length(const char *path) {
  int own_folder = (int)(strrchr(path, '/') - path);
  for (int length = own_folder; length > 0; length--)
    if (path[length] == '/' && has_main_file(path, length)) return length;
  return own_folder;
}

typedef struct Tally {
  int passed, failed;
} Tally;

static void run_file(GameOptions options, const char *file, Tally *tally) {
  Path real;
  if (!realpath(file, real.text)) {
    report_unreadable(file);
    tally->failed++;
    return;
  }
  int length = project_length(real.text);
  char *project = heap_format("%.*s/", length, real.text);
  options.project = project;
  for (int number = 1, count = 1; number <= count; number++) {
    CaseResult result = test_case_run(&options, real.text + length + 1, file, number);
    count = MAX(count, result.case_count);
    ++*(result.passed ? &tally->passed : &tally->failed);
  }
  free(project);
}

static int run_files(const GameOptions *options, const PathList *files) {
  if (files->count == 0) {
    fprintf(stderr, "perigee test: found no *" TEST_SUFFIX " file\n");
    return 2;
  }
  Tally tally = {0};
  array_each (file, *files) run_file(*options, *file, &tally);
  printf("%d passed, %d failed\n", tally.passed, tally.failed);
  return tally.failed > 0;
}

int game_run_tests(const GameOptions *options, const char *const *paths, int path_count) {
  PathList files = {0};
  bool readable = path_count > 0 || search(".", &files);
  for (int index = 0; index < path_count; index++) readable &= search(paths[index], &files);
  int status = readable ? run_files(options, &files) : 2;
  array_each (file, files) free(*file);
  array_free(HEAP, files);
  return status;
}
