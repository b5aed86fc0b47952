// Reading and replacing the files that the editor changes.
#include <stdio.h>
#include <stdlib.h>

#include "atomic_file.h"
#include "file.h"
#include "game/game_state.h"
#include "game_source.h"

static const char *failure(const char *verb, const char *cause) {
  static char phrase[200];
  snprintf(phrase, sizeof phrase, "cannot be %s: %s", verb, cause);
  return phrase;
}

const char *source_file_read(const Game *game, const char *path, Text *text) {
  ProjectDisk disk = {game->project, disk_live()};
  const char *problem = disk_read(&disk, DISK_READ_SCRIPT, path, SCRIPT_MAX_BYTES, text);
  return problem ? failure("read", problem) : NULL;
}

static const char *check_unchanged(const Game *game, const char *path, Text expected) {
  Text text;
  const char *problem = source_file_read(game, path, &text);
  if (!problem && (text.size != expected.size || memcmp(text.bytes, expected.bytes, text.size) != 0))
    problem = "has changed on the disk, so it was left as it is";
  free(text.bytes);
  return problem;
}

// The file is compared after the new one has been written, so that only the rename comes between check and change.
const char *source_file_replace(const Game *game, const char *path, Text before, Text after) {
  Path place;
  const char *within, *problem = project_place_of(game->project, path, &place, &within);
  if (problem) return failure("written", problem);
  AtomicFile *file;
  OsError error = file_check_writable(place.text);
  if (!error) error = atomic_file_open(&file, place.text, ATOMIC_FILE_SOURCE);
  if (error) return failure("written", os_error_text(error));
  atomic_file_write(file, after.bytes, after.size);
  problem = check_unchanged(game, path, before);
  if (problem) {
    atomic_file_discard(file);
    return problem;
  }
  error = atomic_file_commit(file);
  return error ? failure("written", os_error_text(error)) : NULL;
}
