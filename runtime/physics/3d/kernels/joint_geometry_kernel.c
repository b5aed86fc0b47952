// A joint's coordinates and Jacobian, at the start of a substep. The first body's arm reaches to the second's anchor,
// unless the joint holds a distance, so that both get their impulses at one point.
#include "3d/kernels/joint_bundle.h"

typedef struct Turns {
  Wide twist, swing;
  Wide2 swing_axis; // along y and z
  Quad relative;    // of the second frame in the first
} Turns;

SIMD_INLINE Quad shorter_way(Quad q) {
  Wide sign = wide_select(wide_less(q.w, wide(0)), wide(-1), wide(1));
  return quad_of(wide3_scale(quad_xyz(q), sign), q.w * sign);
}

// Splits the rotation into a twist about x, and a swing that follows it about an axis at right angles to x.
SIMD_INLINE Turns split_turns(Quad first, Quad second) {
  Quad q = shorter_way(quad_compose(quad_inverse(first), second));
  Wide2 axis = {q.y * q.w - q.z * q.x, q.z * q.w + q.y * q.x};
  return (Turns){2.0F * wide_atan2(q.x, q.w),
                 2.0F * wide_atan2(wide2_length((Wide2){q.y, q.z}), wide2_length((Wide2){q.x, q.w})),
                 wide2_scale(axis, wide_inverse_or_zero(wide2_length(axis))), q};
}

// Half of each coordinate's second derivative, times the substep. A spin too fast for that to mean anything is slowed.
SIMD_INLINE void measure_curvature(const SolverContext3 *solver, JointBundle3 *bundle, Mask is_distance,
                                   Wide distance) {
  PairMotion velocity = motion_gather(&solver->rows->velocity, &bundle->pair);
  Wide3 relative = relative_motion(&velocity, bundle->arms);
  Wide3 first = wide3_limited(velocity.angular[0], wide(solver->per_h)),
        second = wide3_limited(velocity.angular[1], wide(solver->per_h));
  Wide3 bend = wide3_sub(centripetal(second, bundle->arms[1]), centripetal(first, bundle->arms[0]));
  Wide along = wide3_dot(relative, bundle->axes[TRAVEL]),
       across = wide_sqrt(wide_positive(wide3_dot(relative, relative) - along * along));
  Wide swinging = across * wide_min(across * wide_inverse_or_zero(distance), wide(solver->per_h));
  bend = wide3_add(bend, wide3_select(is_distance, wide3_scale(bundle->axes[TRAVEL], swinging),
                                      wide3_scale(wide3_cross(first, relative), wide(-2))));
  coordinates_set(bundle->curvature, wide3_scale(axes_in(bundle->axes, bend), wide(solver->h / 2)));
  Wide steering = bundle->setup.locks_turn.w;
  Wide3 turning = wide3_scale(axes_in(bundle->axes, wide3_cross(second, wide3_along(first, bundle->axes[1], steering))),
                              wide(solver->h / 2));
  turning.y -= steering;
  coordinates_set(bundle->curvature + TWIST, wide3_times(turning, coordinates_from(bundle->locks + TWIST)));
}

SIMD_INLINE void factorize(JointBundle3 *bundle, int size) {
  const BodyPair3 *pair = &bundle->pair;
  Wide3 inverse_mass = wide3_add(pair->inverse_mass[0], pair->inverse_mass[1]), levers[2][COORDINATES],
        turned[2][COORDINATES];
  Wide *factor = bundle->factor, pivots[COORDINATES];
  EACH_COORDINATE(i, size) {
    for (int side = 0; side < 2; side++) {
      levers[side][i] = i < TWIST ? wide3_cross(bundle->arms[side], bundle->axes[i]) : bundle->axes[i - TWIST];
      turned[side][i] = symmetric_times(&pair->inverse_inertia[side], levers[side][i]);
    }
    EACH_COORDINATE(j, i + 1) {
      Wide entry = wide3_dot(levers[0][j], turned[0][i]) + wide3_dot(levers[1][j], turned[1][i]);
      if (i < TWIST) entry += wide3_dot(bundle->axes[j], wide3_times(inverse_mass, bundle->axes[i]));
      if (bundle->has_rows) bundle->matrix[TRIANGLE(i, j)] = entry;
      Wide rest = entry *= bundle->locks[i];
      EACH_COORDINATE(k, j) rest -= factor[TRIANGLE(i, k)] * pivots[k] * factor[TRIANGLE(j, k)];
      if (j < i) {
        factor[TRIANGLE(i, j)] = rest * factor[TRIANGLE(j, j)];
      } else {
        pivots[i] = wide_max(rest, entry * LEAST_PIVOT);
        factor[TRIANGLE(i, i)] = pivot_inverse(pivots[i]);
      }
    }
  }
}

// The row's direction has been set, and is zero in lanes that lack the row.
SIMD_INLINE void reduce_row(const JointBundle3 *bundle, JointRow *row) {
  Wide alone = wide(0), reduced = wide(0);
  EACH_COORDINATE(i, COORDINATES) row->response[i] = wide(0);
  add_speeds_of(bundle, COORDINATES, row->direction, row->response);
  EACH_COORDINATE(i, COORDINATES) {
    row->reaction[i] = -row->response[i];
    alone += row->direction[i] * row->response[i];
  }
  solve_locked(bundle, COORDINATES, row->reaction);
  add_speeds_of(bundle, COORDINATES, row->reaction, row->response);
  EACH_COORDINATE(i, COORDINATES) reduced += row->direction[i] * row->response[i];
  row->mass = wide_if(wide_less(wide(1e-30F), alone), 1.0F / wide_max(reduced, alone * LEAST_PIVOT));
}

SIMD_INLINE void aim_row(JointRow *row, Mask on_travel, Wide travel, Mask on_turn, Wide3 axis, Wide angle) {
  coordinates_set(row->direction, (Wide3){wide(0), wide_if(on_travel, wide(1)), wide(0)});
  coordinates_set(row->direction + TWIST, wide3_select(on_turn, axis, wide3(0, 0, 0)));
  row->value = wide_select(on_travel, travel, wide_if(on_turn, angle));
}

SIMD_INLINE void aim_rows(JointBundle3 *bundle, const Turns *turns, Wide travel) {
  const JointSetup *setup = &bundle->setup;
  JointRow *rows = bundle->rows;
  Mask none = wide_less(wide(1), wide(0)), on_rotation = acts_on(setup->spring.x, ON_ROTATION);
  Wide3 stray = {turns->twist - setup->spring.y, wide(0), wide(0)};
  if (mask_bits(on_rotation)) {
    Quad q = shorter_way(quad_compose(turns->relative, quad_inverse(setup->spring_rotation)));
    Wide sine = wide3_length(quad_xyz(q));
    stray = wide3_select(on_rotation,
                         wide3_scale(quad_xyz(q), 2.0F * wide_atan2(sine, q.w) * wide_inverse_or_zero(sine)), stray);
  }
  aim_row(&rows[ROW_SPRING], acts_on(setup->spring.x, ON_TRAVEL), travel - setup->spring.y,
          mask_or(acts_on(setup->spring.x, ON_TWIST), on_rotation), wide3(1, 0, 0), stray.x);
  aim_row(&rows[ROW_SPRING_Y], none, travel, on_rotation, wide3(0, 1, 0), stray.y);
  aim_row(&rows[ROW_SPRING_Z], none, travel, on_rotation, wide3(0, 0, 1), stray.z);
  aim_row(&rows[ROW_MOTOR], acts_on(setup->motor.x, ON_TRAVEL), travel, acts_on(setup->motor.x, ON_TWIST),
          wide3(1, 0, 0), turns->twist);
  aim_row(&rows[ROW_CONE], none, travel, wide_less(wide(-0.5F), setup->limit.w),
          (Wide3){wide(0), turns->swing_axis.x, turns->swing_axis.y}, turns->swing);
  // The twist changes with the turning about the axis that is halfway between the two frames' x.
  Wide3 twisted = quad_rotate(turns->relative, wide3(1, 0, 0));
  Wide scale = 1.0F / wide_max(1.0F + twisted.x, wide(0.05F));
  aim_row(&rows[ROW_LIMIT], acts_on(setup->limit.x, ON_TRAVEL), travel, acts_on(setup->limit.x, ON_TWIST),
          (Wide3){wide(1), twisted.y * scale, twisted.z * scale}, turns->twist);
  EACH_JOINT_ROW(bundle, row) reduce_row(bundle, &rows[row]);
}

SIMD_INLINE Quad steered(Quad frame, Mask steers, Wide angle) {
  Wide2 half = wide2_from_angle(angle * 0.5F);
  Quad turned = quad_compose(frame, (Quad){wide(0), half.y, wide(0), half.x});
  return quad_of(wide3_select(steers, quad_xyz(turned), quad_xyz(frame)), wide_select(steers, turned.w, frame.w));
}

void KERNEL(measure_joints)(const SolverContext3 *solver, JointBundle3 *bundle) {
  const JointSetup *setup = &bundle->setup;
  const BodyPair3 *pair = &bundle->pair;
  Quad rotations[2] = {GATHER(solver, pair, 0, rotation), GATHER(solver, pair, 1, rotation)};
  Wide3 first = quad_change(rotations[0], quad_xyz(setup->first_arm)),
        second = quad_change(rotations[1], quad_xyz(setup->second_arm));
  Wide3 shift = wide3_sub(quad_xyz(GATHER(solver, pair, 1, shift)), quad_xyz(GATHER(solver, pair, 0, shift)));
  Wide3 gap = wide3_add(quad_xyz(setup->gap), wide3_add(shift, wide3_sub(second, first)));
  Quad frame = quad_compose(rotations[0], setup->frames[0]);
  Mask steers = wide_is_positive(wide_abs(setup->locks_turn.w));
  if (mask_bits(steers)) frame = steered(frame, steers, setup->locks_turn.w * solver->elapsed);
  Mask is_distance = wide_is_positive(setup->first_arm.w);
  Wide distance = wide3_length(gap);
  quad_axes(frame, bundle->axes);
  bundle->axes[TRAVEL] = wide3_select(mask_and(is_distance, wide_less(wide(1e-9F), distance)),
                                      wide3_scale(gap, 1.0F / distance), bundle->axes[TRAVEL]);
  bundle->arms[0] =
      wide3_add(wide3_add(quad_xyz(setup->first_arm), first), wide3_select(is_distance, wide3(0, 0, 0), gap));
  bundle->arms[1] = wide3_add(quad_xyz(setup->second_arm), second);
  coordinates_set(bundle->errors, axes_in(bundle->axes, gap));
  Wide travel = bundle->errors[TRAVEL];
  bundle->errors[TRAVEL] -= setup->second_arm.w;
  gather_inertias(&bundle->pair, solver);
  measure_curvature(solver, bundle, is_distance, distance);
  if (bundle->size == TWIST) {
    factorize(bundle, TWIST);
    return;
  }
  Turns turns = split_turns(frame, quad_compose(rotations[1], setup->frames[1]));
  coordinates_set(bundle->errors + TWIST,
                  (Wide3){turns.twist, turns.swing * turns.swing_axis.x, turns.swing * turns.swing_axis.y});
  factorize(bundle, COORDINATES);
  if (bundle->has_rows) aim_rows(bundle, &turns, travel);
}
