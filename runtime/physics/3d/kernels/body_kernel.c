// The integration in each substep of the 3D soft step:
//
//   v = v * drag + h M⁻¹ f,    I dω/dt = τ + I ω × ω,    Δx += h v,    R = exp(h ω) R
#include "3d/kernels/declarations.h"

// Radians in a substep beyond which the gyroscopic term is slowed down, so that its iteration converges.
#define MAX_GYROSCOPIC_ANGLE 0.7F
enum { ITERATIONS = 3 };

#define EACH_BUNDLE_OF_ROWS(rows)                                                                                      \
  for (BodyRow *rows = solver->rows + begin * ROW_ALIGNMENT; (rows) < solver->rows + end * ROW_ALIGNMENT;              \
       (rows) += LANES)

SIMD_INLINE Quad load_column(const Float4 *first) {
  Float4 lanes[LANES];
  EACH_LANE(lane) lanes[lane] = *(const Float4 *)((const char *)first + (size_t)lane * sizeof(BodyRow));
  return quad_from_rows(lanes);
}

SIMD_INLINE void store_column(Float4 *first, Quad quad) {
  Float4 lanes[LANES];
  quad_to_rows(quad, lanes);
  EACH_LANE(lane) * (Float4 *)((char *)first + (size_t)lane * sizeof(BodyRow)) = lanes[lane];
}

// The implicit midpoint rule, in the body's frame. It keeps the energy, and what the iteration misses is scaled away.
SIMD_INLINE Wide3 after_tumbling(const BodyRow *rows, Wide3 world_spin, float h) {
  Wide3 axes[3], inverse = quad_xyz(load_column(&rows->inverse_moments));
  quad_axes(quad_compose(load_column(&rows->rotation), load_column(&rows->principal)), axes);
  Wide3 moments = {wide_inverse_or_zero(inverse.x), wide_inverse_or_zero(inverse.y), wide_inverse_or_zero(inverse.z)};
  Wide3 coupling = wide3_times((Wide3){moments.y - moments.z, moments.z - moments.x, moments.x - moments.y}, inverse);
  Wide3 spin = axes_in(axes, world_spin), middle = spin;
  Wide half_step = wide_min(wide(h), MAX_GYROSCOPIC_ANGLE / (wide3_length(spin) + 1e-20F)) * 0.5F;
  for (int i = 0; i < ITERATIONS; i++)
    middle = wide3_along(
        spin, wide3_times(coupling, (Wide3){middle.y * middle.z, middle.z * middle.x, middle.x * middle.y}), half_step);
  Wide3 after = wide3_sub(wide3_add(middle, middle), spin);
  Wide energy = wide3_dot(spin, wide3_times(moments, spin)),
       energy_after = wide3_dot(after, wide3_times(moments, after));
  after =
      wide3_scale(after, wide_select(wide_less(wide(1e-30F), energy_after), wide_sqrt(energy / energy_after), wide(1)));
  return wide3_add(world_spin, axes_out(axes, wide3_sub(after, spin)));
}

void KERNEL(integrate_velocities3)(void *context, int begin, int end, int thread) {
  (void)thread;
  const SolverContext3 *solver = context;
  EACH_BUNDLE_OF_ROWS(rows) {
    Quad kick = load_column(&rows->kick), twist = load_column(&rows->twist), rest = load_column(&rows->inverse_rest);
    WideSymmetric inverse_inertia = {quad_xyz(load_column(&rows->inverse_diagonal)), rest.x, rest.y, rest.z};
    Wide3 spin =
        wide3_along(symmetric_times(&inverse_inertia, quad_xyz(twist)), quad_xyz(load_column(&rows->spin)), twist.w);
    Mask tumbles = wide_is_positive(rest.w);
    if (mask_bits(tumbles)) spin = wide3_select(tumbles, after_tumbling(rows, spin, solver->h), spin);
    store_column(&rows->spin, quad_of(wide3_snap(spin), wide(0)));
    Wide3 velocity = wide3_along(quad_xyz(kick), quad_xyz(load_column(&rows->velocity)), kick.w);
    store_column(&rows->velocity, quad_of(velocity, wide(0)));
    store_column(&rows->free_velocity, quad_of(velocity, load_column(&rows->free_velocity).w));
  }
}

// R I⁻¹ Rᵀ, for the lanes that have turned far enough.
SIMD_INLINE void update_inertia(SolverContext3 *solver, BodyRow *rows, Quad rotation, Wide angle) {
  Quad rest = load_column(&rows->inverse_rest);
  if (!mask_bits(wide_is_positive(rest.w))) return;
  Quad diagonal = load_column(&rows->inverse_diagonal);
  diagonal.w += angle;
  Mask is_due = mask_and(wide_is_positive(rest.w), wide_less(rest.w, diagonal.w));
  if (mask_bits(is_due)) {
    Wide3 axes[3], inverse = quad_xyz(load_column(&rows->inverse_moments));
    quad_axes(quad_compose(rotation, load_column(&rows->principal)), axes);
    Wide3 x = {axes[0].x, axes[1].x, axes[2].x}, y = {axes[0].y, axes[1].y, axes[2].y},
          z = {axes[0].z, axes[1].z, axes[2].z};
    Wide3 scaled_x = wide3_times(x, inverse), scaled_y = wide3_times(y, inverse);
    Wide3 on = {wide3_dot(scaled_x, x), wide3_dot(scaled_y, y), wide3_dot(wide3_times(z, inverse), z)};
    Wide3 off = {wide3_dot(scaled_x, y), wide3_dot(scaled_x, z), wide3_dot(scaled_y, z)};
    diagonal = quad_of(wide3_select(is_due, on, quad_xyz(diagonal)), wide_select(is_due, wide(0), diagonal.w));
    store_column(&rows->inverse_rest, quad_of(wide3_select(is_due, off, quad_xyz(rest)), rest.w));
    atomic_store_explicit(solver->inertia_changed, true, memory_order_relaxed);
  }
  store_column(&rows->inverse_diagonal, diagonal);
}

// Semi-implicit Euler runs ahead of a parabola by half of the kick, which is taken off for a body in free flight.
SIMD_INLINE void advance_centers(BodyRow *rows, float h) {
  Wide3 velocity = quad_xyz(load_column(&rows->velocity));
  Quad free_velocity = load_column(&rows->free_velocity);
  Mask is_held =
      wide_less(wide3_size(velocity) * VELOCITY_ROUNDING, wide3_size(wide3_sub(velocity, quad_xyz(free_velocity))));
  velocity =
      wide3_along(velocity, quad_xyz(load_column(&rows->kick)), wide_select(is_held, wide(0), free_velocity.w * -0.5F));
  store_column(&rows->shift, quad_of(wide3_along(quad_xyz(load_column(&rows->shift)), velocity, wide(h)), wide(0)));
}

// A bounce sets a body back, and so turns it about another axis than its spin's. The spin must turn with it, or else a
// rod's fast spin about its length would become an equally fast tumble. `rotation` need not have length 1.
SIMD_INLINE void carry_spin(BodyRow *rows, Quad rotation, Mask has_bounced) {
  Wide3 spin = quad_xyz(load_column(&rows->spin));
  Wide scale = 1.0F / wide_sqrt(wide3_dot(quad_xyz(rotation), quad_xyz(rotation)) + 1.0F);
  Wide3 turned = quad_rotate(quad_of(wide3_scale(quad_xyz(rotation), scale), scale), spin);
  Mask is_carried = mask_and(has_bounced, wide_is_positive(load_column(&rows->inverse_rest).w));
  store_column(&rows->spin, quad_of(wide3_select(is_carried, turned, spin), wide(0)));
}

void KERNEL(integrate_positions3)(void *context, int begin, int end, int thread) {
  (void)thread;
  SolverContext3 *solver = context;
  EACH_BUNDLE_OF_ROWS(rows) {
    advance_centers(rows, solver->h);
    Wide3 turn = wide3_along(quad_xyz(load_column(&rows->turn)), quad_xyz(load_column(&rows->spin)), wide(solver->h));
    Wide3 half = wide3_scale(wide3_sub(turn, quad_xyz(load_column(&rows->turned))), wide(0.5F));
    Mask has_bounced = wide_is_positive(load_column(&rows->turned).w);
    store_column(&rows->turn, quad_of(turn, wide(0)));
    store_column(&rows->turned, quad_of(turn, wide(0)));
    // A quaternion (u, 1) turns by 2 atan |u|, so the half angle is replaced by the start of its tangent's series.
    Wide squared = wide_min(wide3_dot(half, half), wide(4));
    Quad rotation = quad_of(wide3_scale(half, 1.0F + squared * (1.0F / 3 + squared * (2.0F / 15))), wide(1));
    if (mask_bits(has_bounced)) carry_spin(rows, rotation, has_bounced);
    rotation = quad_compose(rotation, load_column(&rows->rotation));
    Wide scale = 1.0F / wide_sqrt(wide3_dot(quad_xyz(rotation), quad_xyz(rotation)) + rotation.w * rotation.w);
    rotation = quad_of(wide3_scale(quad_xyz(rotation), scale), rotation.w * scale);
    store_column(&rows->rotation, rotation);
    update_inertia(solver, rows, rotation, 2.0F * wide3_size(half));
  }
}
