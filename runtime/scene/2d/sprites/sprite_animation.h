// The frame that a SpriteRenderer shows. It is computed from the clock when it is needed, so animating costs nothing in
// a tick.
#pragma once

#include "sprite_renderer.h"

// From 1.
int sprite_frame(const Scene *scene, const SpriteRenderer *sprite);
bool sprite_has_finished(const Scene *scene, const SpriteRenderer *sprite);

// The animation goes on from that frame, or from its start if it has no such frame.
void sprite_show_frame(const Scene *scene, SpriteRenderer *sprite, double frame);
void sprite_restart(const Scene *scene, SpriteRenderer *sprite);
void sprite_set_loop(const Scene *scene, SpriteRenderer *sprite, bool loop);
// Call it when `fps` has changed, or whether the sprite is running.
void sprite_follow_rate(const Scene *scene, SpriteRenderer *sprite);
// Call it when the asset, its content or the grid has changed. A range or frame that no longer fits is reset. A tag
// that is missing waits for a sheet that has it.
void sprite_fit_frames(const Scene *scene, SpriteRenderer *sprite);
