#include "sprite_animation.h"

#include "sheet_playback.h"

#define ROUNDING_ALLOWANCE 1e-6 // frames, so that one that is due exactly on a tick shows in that tick

static bool has_range(const SpriteRenderer *sprite) { return !isnan(sprite->animation.x); }
static double range_length(const SpriteRenderer *sprite) { return sprite->animation.y - sprite->animation.x + 1; }

// Returns whether it plays frames of a sheet, which have durations of their own.
static bool find_tag(const SpriteRenderer *sprite, SheetTag *tag) {
  const SpriteSheet *sheet = sheet_of(sprite->asset);
  if (sheet && has_range(sprite)) {
    *tag = (SheetTag){.first = (int)sprite->animation.x, .last = (int)sprite->animation.y};
    return tag->last <= sheet->frame_count;
  }
  const SheetTag *named = sprite->tag_name ? sheet_find_tag(sheet, sprite->tag_name) : NULL;
  if (named) *tag = *named;
  return named;
}

static double progress_now(const Scene *scene, const SpriteRenderer *sprite) {
  return sprite->progress + (scene->clock.now - sprite->since) * sprite->rate;
}

static double frames_passed(const Scene *scene, const SpriteRenderer *sprite) {
  return floor(progress_now(scene, sprite) + ROUNDING_ALLOWANCE);
}

static int64_t milliseconds_passed(const Scene *scene, const SpriteRenderer *sprite) {
  return (int64_t)((progress_now(scene, sprite) + ROUNDING_ALLOWANCE) * DEFAULT_FRAME_MILLISECONDS);
}

static double progress_at(int64_t milliseconds) { return (double)milliseconds / DEFAULT_FRAME_MILLISECONDS; }

int sprite_frame(const Scene *scene, const SpriteRenderer *sprite) {
  SheetTag tag;
  if (find_tag(sprite, &tag))
    return playback_frame(sheet_of(sprite->asset), &tag, sprite->loop, milliseconds_passed(scene, sprite));
  if (!has_range(sprite)) return (int)sprite->frame;
  double passed = frames_passed(scene, sprite), length = range_length(sprite);
  return (int)(sprite->animation.x +
               (sprite->loop ? (double)((int64_t)passed % (int64_t)length) : MIN(passed, length - 1)));
}

bool sprite_has_finished(const Scene *scene, const SpriteRenderer *sprite) {
  SheetTag tag;
  if (find_tag(sprite, &tag))
    return milliseconds_passed(scene, sprite) >= playback_end(sheet_of(sprite->asset), &tag, sprite->loop);
  return !sprite->loop && frames_passed(scene, sprite) >= range_length(sprite);
}

static void play_from(const Scene *scene, SpriteRenderer *sprite, double progress) {
  sprite->progress = progress;
  sprite->since = scene->clock.now;
  sprite->rate = sprite->base.running ? sprite->fps : 0;
}

void sprite_show_frame(const Scene *scene, SpriteRenderer *sprite, double frame) {
  sprite->frame = frame;
  SheetTag tag;
  if (find_tag(sprite, &tag)) {
    bool is_within = frame >= tag.first && frame <= tag.last;
    play_from(scene, sprite, is_within ? progress_at(playback_time_of(sheet_of(sprite->asset), &tag, (int)frame)) : 0);
  } else {
    bool is_within = frame >= sprite->animation.x && frame <= sprite->animation.y;
    play_from(scene, sprite, is_within ? frame - sprite->animation.x : 0);
  }
}

void sprite_restart(const Scene *scene, SpriteRenderer *sprite) {
  play_from(scene, sprite, 0);
  sprite->frame = sprite_frame(scene, sprite);
}

// The rounds that have been played are dropped, so that the frame stays the same.
void sprite_set_loop(const Scene *scene, SpriteRenderer *sprite, bool loop) {
  if (sprite->loop == loop) return;
  SheetTag tag;
  if (find_tag(sprite, &tag)) {
    const SpriteSheet *sheet = sheet_of(sprite->asset);
    int64_t time = milliseconds_passed(scene, sprite), last_moment = playback_end(sheet, &tag, sprite->loop) - 1;
    int64_t dropped = time - MIN(time, last_moment) % playback_period(sheet, &tag);
    if (tag.repeats == 0) play_from(scene, sprite, progress_now(scene, sprite) - progress_at(dropped));
  } else if (has_range(sprite)) {
    double dropped = frames_passed(scene, sprite) - (sprite_frame(scene, sprite) - sprite->animation.x);
    play_from(scene, sprite, progress_now(scene, sprite) - dropped);
  }
  sprite->loop = loop;
}

void sprite_follow_rate(const Scene *scene, SpriteRenderer *sprite) {
  if (sprite->rate != (sprite->base.running ? sprite->fps : 0)) play_from(scene, sprite, progress_now(scene, sprite));
}

void sprite_fit_frames(const Scene *scene, SpriteRenderer *sprite) {
  int count = frame_source_count(sprite_frames(sprite));
  if (sprite->animation.y > count) {
    sprite->frame = sprite_frame(scene, sprite);
    sprite->animation = (Vec2){NAN, NAN};
  }
  if (sprite->frame > count) sprite->frame = 1;
}
