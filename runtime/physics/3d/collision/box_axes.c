#include "3d/collision/box_axes.h"

// The square of the sine below which two edges are so nearly parallel that the faces' axes serve.
#define PARALLEL 1e-10

static SeparatingAxis best_face(const double gaps[3], const double toward[3]) {
  int axis = gaps[1] > gaps[0];
  axis = gaps[2] > gaps[axis] ? 2 : axis;
  return (SeparatingAxis){(float)gaps[axis], .features = {2 * axis + (toward[axis] > 0)}};
}

// Of the four edges along an axis, the one that is furthest in a direction.
static int edge_towards(int axis, Vec3 direction) {
  const double along[3] = {direction.x, direction.y, direction.z};
  return 4 * axis + (along[(axis + 1) % 3] > 0) + 2 * (along[(axis + 2) % 3] > 0);
}

BestAxes box_axes(Vec3 first_half, Vec3 second_half, const Mat3 *axes, Vec3 origin) {
  const double a[3] = {first_half.x, first_half.y, first_half.z}, b[3] = {second_half.x, second_half.y, second_half.z};
  const double t[3] = {origin.x, origin.y, origin.z};
  // By the second's axis, and then the first's.
  const double r[3][3] = {
      {axes->x.x, axes->x.y, axes->x.z}, {axes->y.x, axes->y.y, axes->y.z}, {axes->z.x, axes->z.y, axes->z.z}};
  double gaps[2][3], back[3], most = -INFINITY, center_apart = 1;
  int pair = 0;
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++) {
    back[i] = -(r[i][0] * t[0] + r[i][1] * t[1] + r[i][2] * t[2]);
    gaps[0][i] = fabs(t[i]) - a[i] - (b[0] * fabs(r[0][i]) + b[1] * fabs(r[1][i]) + b[2] * fabs(r[2][i]));
    gaps[1][i] = fabs(back[i]) - b[i] - (a[0] * fabs(r[i][0]) + a[1] * fabs(r[i][1]) + a[2] * fabs(r[i][2]));
  }
#pragma GCC unroll 9
  for (int each = 0; each < 9; each++) {
    int i = each / 3, i1 = (i + 1) % 3, i2 = (i + 2) % 3, j = each % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
    double squared = r[j][i1] * r[j][i1] + r[j][i2] * r[j][i2], apart = t[i2] * r[j][i1] - t[i1] * r[j][i2];
    double gap = fabs(apart) - (a[i1] * fabs(r[j][i2]) + a[i2] * fabs(r[j][i1])) -
                 (b[j1] * fabs(r[j2][i]) + b[j2] * fabs(r[j1][i]));
    // Gaps are compared by their signed squares, which needs no root.
    double merit = squared > PARALLEL ? gap * fabs(gap) / squared : -INFINITY;
    pair = merit > most ? each : pair;
    center_apart = merit > most ? apart : center_apart;
    most = MAX(merit, most);
  }
  const double *along = r[pair % 3];
  Vec3 own = {pair / 3 == 0, pair / 3 == 1, pair / 3 == 2};
  Vec3 normal =
      vec3_scale(vec3_normalized(vec3_cross(own, (Vec3){along[0], along[1], along[2]})), copysign(1, center_apart));
  Vec3 inwards = vec3_negated(mat3_vector(mat3_transposed(*axes), normal));
  return (BestAxes){{best_face(gaps[0], t), best_face(gaps[1], back)},
                    {(float)copysign(sqrt(fabs(most)), most),
                     {edge_towards(pair / 3, normal), edge_towards(pair % 3, inwards)},
                     {(float)inwards.x, (float)inwards.y, (float)inwards.z}}};
}
