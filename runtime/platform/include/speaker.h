// The sound device. It is opened when the first sound is played; if there is none, that is said once and all is silent.
#pragma once

#include "audio_command.h"

typedef struct Speaker Speaker;

Speaker *speaker_create(void);
// Call it before the window closes, and before the assets that it has played are freed.
void speaker_destroy(Speaker *speaker);

// Call it every frame. It carries out the commands, and takes up the sounds whose files have been saved. While
// `paused`, everything keeps its place.
void speaker_update(Speaker *speaker, const AudioCommand *commands, int count, bool paused);
