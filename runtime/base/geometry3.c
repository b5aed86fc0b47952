#include "geometry3.h"

Vec3 vec3_direction(Vec3 v) { return vec3_normalized(vec3_scale(v, scale_for_squaring(vec3_largest(v)))); }

Quat quat_normalized(Quat q) {
  return quat_renormalized(quat_scaled(q, scale_for_squaring(MAX(vec3_largest(quat_vector(q)), fabs(q.w)))));
}

Quat quat_around(Vec3 axis, double angle) {
  double sine, cosine;
  portable_sincos(angle / 2, &sine, &cosine);
  return (Quat){axis.x * sine, axis.y * sine, axis.z * sine, cosine};
}

Quat quat_from_euler(Vec3 angles) {
  Quat tilt = quat_compose(quat_around((Vec3){1, 0, 0}, angles.x), quat_around((Vec3){0, 0, 1}, angles.z));
  return quat_compose(quat_around((Vec3){0, 1, 0}, angles.y), tilt);
}

// The roll is measured once the yaw and the pitch are undone, so the three give the rotation back even where the yaw is
// ill defined.
Vec3 quat_to_euler(Quat q) {
  Vec3 back = quat_rotate(q, (Vec3){0, 0, 1}), right = quat_rotate(q, (Vec3){1, 0, 0});
  double level = sqrt(back.x * back.x + back.z * back.z);
  Vec3 angles = {portable_atan2(-back.y, level),
                 level > 1e-9 ? portable_atan2(back.x, back.z) : portable_atan2(-right.z, right.x), 0};
  right = quat_unrotate(quat_from_euler(angles), right);
  if (level > 1e-9) angles.z = portable_atan2(right.y, right.x);
  return vec3_add(angles, (Vec3){0, 0, 0}); // turns -0 into 0
}

// Shepperd's method: it starts from the largest component, so nothing small is divided by.
Quat quat_from_axes(Mat3 m) {
  const Quat candidates[] = {{1 + m.x.x - m.y.y - m.z.z, m.x.y + m.y.x, m.x.z + m.z.x, m.y.z - m.z.y},
                             {m.x.y + m.y.x, 1 - m.x.x + m.y.y - m.z.z, m.y.z + m.z.y, m.z.x - m.x.z},
                             {m.x.z + m.z.x, m.y.z + m.z.y, 1 - m.x.x - m.y.y + m.z.z, m.x.y - m.y.x},
                             {m.y.z - m.z.y, m.z.x - m.x.z, m.x.y - m.y.x, 1 + m.x.x + m.y.y + m.z.z}};
  const double sizes[] = {candidates[0].x, candidates[1].y, candidates[2].z, candidates[3].w};
  int best = 3;
  for (int i = 0; i < 3; i++)
    if (sizes[i] > sizes[best]) best = i;
  return quat_normalized(candidates[best]);
}

Quat quat_look_along(Vec3 forward, Vec3 up) {
  Vec3 right = vec3_cross(forward, up);
  // Looking straight up or down, it keeps x to its right.
  if (vec3_length(right) < 1e-9) right = fabs(forward.x) < 0.9 ? (Vec3){1, 0, 0} : (Vec3){0, 0, forward.x};
  Vec3 top = vec3_normalized(vec3_cross(right, forward));
  return quat_from_axes((Mat3){vec3_cross(forward, top), top, vec3_negated(forward)});
}

static double angle_of(Quat q) { return 2 * portable_atan2(vec3_length(quat_vector(q)), fabs(q.w)); }

Vec3 quat_to_vector(Quat q) {
  return vec3_scale(vec3_normalized(quat_vector(q)), q.w < 0 ? -angle_of(q) : angle_of(q));
}

double quat_angle_between(Quat a, Quat b) { return angle_of(quat_compose(b, quat_inverse(a))); }

Quat quat_slerp(Quat from, Quat to, double fraction) {
  if (fraction == 1) return to;
  Quat turn = quat_compose(to, quat_inverse(from));
  Vec3 axis = vec3_direction(vec3_scale(quat_vector(turn), turn.w < 0 ? -1 : 1));
  return quat_normalized(quat_compose(quat_around(axis, angle_of(turn) * fraction), from));
}
