// The gap is a convex function of the distance travelled, so Newton's method approaches its first zero from below and
// never passes it (conservative advancement; Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems").
#include "3d/collision/cast.h"

#include "3d/collision/gjk.h"
#include "3d/collision/separation.h"

// As a fraction of both shapes' reach: the gap at which they have met. Each step aims at half of it, so that the cores
// stay far enough apart to have a normal.
#define ARRIVED 1e-8
// The cosine of the approach below which the shape slides along the target.
#define GRAZING 1e-9
// A grazing path halves its gap, or better, in each step.
enum { MAX_STEPS = 100 };

static Separation3 separation_of(const Convex *target, const Convex *moved) {
  ClosestPoints3 closest = cores_closest_points(target, moved);
  if (closest.distance == 0) return convex_separation(target, moved);
  return (Separation3){closest.distance - target->radius - moved->radius,
                       closest.normal,
                       {vec3_along(closest.points[0], closest.normal, target->radius)}};
}

bool convex_cast(const Convex *moving, Vec3 direction, double length, const Convex *target, CastResult3 *result) {
  double arrived = ARRIVED * (convex_reach(moving) + convex_reach(target)), travelled = 0;
  Convex moved = *moving;
  for (int step = 0;; step++) {
    Separation3 separation = separation_of(target, &moved);
    double closing = -vec3_dot(separation.normal, direction);
    if (closing <= GRAZING && separation.gap >= -arrived) return false;
    *result = (CastResult3){travelled, separation.points[0], separation.normal};
    if (separation.gap <= arrived || step == MAX_STEPS) return true;
    travelled += (separation.gap - arrived / 2) / closing;
    if (travelled > length) return false;
    moved.pose.position = vec3_along(moving->pose.position, direction, travelled);
  }
}
