// Which frame of a sheet a tag shows at each moment. Times are milliseconds from the tag's start.
//
// Ping-pong does not show a frame twice where it turns, and each way counts as one pass, as in Aseprite.
#pragma once

#include "sprite_sheet.h"

// The time after which it looks the same again.
int64_t playback_period(const SpriteSheet *sheet, const SheetTag *tag);
// The time at which it ends, or INT64_MAX. `loops` counts only for a tag that has no number of repeats.
int64_t playback_end(const SpriteSheet *sheet, const SheetTag *tag, bool loops);
// From 1. After the end, it is the frame that was shown last.
int playback_frame(const SpriteSheet *sheet, const SheetTag *tag, bool loops, int64_t time);
// When that frame, which must be one of the tag's, is first shown.
int64_t playback_time_of(const SpriteSheet *sheet, const SheetTag *tag, int frame);
