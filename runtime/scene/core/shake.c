#include "shake.h"

#include "hash.h"

#define SHAKES_PER_SECOND 24.0

static double strength_at(Shake shake, double time) {
  double left = shake.duration > 0 ? 1 - (time - shake.start) / shake.duration : 0;
  return left > 0 ? shake.strength * left * left : 0;
}

void shake_begin(const Scene *scene, Shake *shake, double strength, double seconds) {
  double now = scene_time(scene).unscaled_now;
  if (strength >= strength_at(*shake, now)) *shake = (Shake){strength, now, seconds};
}

// Each lies on the unit circle, roughly opposite the one before, so that the view never drifts to one side.
static Vec2 turning_point(double number) {
  double jitter = (double)(hash_double(0, number) >> 11) * 0x1p-53;
  return vec2_from_angle(fmod(number, 8) * 0.75 * PI + jitter * PI / 2);
}

Vec2 shake_offset(const Scene *scene, Shake shake) {
  double now = scene_time(scene).unscaled_now, strength = strength_at(shake, now);
  if (strength == 0) return (Vec2){0, 0};
  double phase = now * SHAKES_PER_SECOND, number = floor(phase), share = phase - number;
  return vec2_scale(vec2_lerp(turning_point(number), turning_point(number + 1), share * share * (3 - 2 * share)),
                    strength);
}
