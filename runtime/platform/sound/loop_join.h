// Lossy encoding leaves the ends of a file ringing and a little apart, which clicks where a loop joins them.
#pragma once

#include "sound_reader.h"

enum { JOIN_FRAMES = 96 };

// Replaces about a millisecond around the join with a smooth curve, if that part stands out from the sound on both
// sides. There must be JOIN_FRAMES frames before `join`, and as many from it on.
void loop_join_smooth(FloatFrame *join);
