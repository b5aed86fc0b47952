// A recording made ready for a session to play.
#pragma once

#include "project.h"
#include "session/recording/verifier.h"

typedef struct Replay {
  Recording recording;
  Verifier verifier;
  Project project; // without --with, it has no folder
} Replay;

// Reports why and returns false if it is refused. Free the recording either way.
bool replay_read_recording(Recording *recording, const char *path);

// `with_path` names the project whose scripts and assets to use, or is NULL. Reports why and returns false if either
// cannot be read. Close the replay either way.
bool replay_open(Replay *replay, const char *path, const char *with_path);
void replay_close(Replay *replay);
