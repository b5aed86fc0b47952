#include "session/recording/replay.h"

#include "heap.h"
#include "os_error.h"
#include "report.h"

bool replay_read_recording(Recording *recording, const char *path) {
  *recording = (Recording){0};
  FILE *file = fopen(path, "rb");
  bool accepted = file && recording_read(recording, file);
  if (!accepted) report("cannot replay %s: %s", path, file ? recording->problem : os_error_text(os_last_error()));
  if (file) fclose(file);
  return accepted;
}

bool replay_open(Replay *replay, const char *path, const char *with_path) {
  *replay = (Replay){0};
  if (!replay_read_recording(&replay->recording, path)) return false;
  Journal *journal = replay->recording.journal;
  if (with_path) {
    if (!project_locate(&replay->project, with_path)) return false;
    journal->files = FILES_CURRENT;
    journal_set_scene(journal, replay->project.scene);
  } else {
    replay->project =
        (Project){heap_format("%s", ""), heap_format("%s", journal->scene), heap_format("%s - Perigee", path), NULL};
  }
  verifier_open(&replay->verifier, path, &replay->recording);
  return true;
}

void replay_close(Replay *replay) {
  project_free(&replay->project);
  recording_free(&replay->recording);
}
