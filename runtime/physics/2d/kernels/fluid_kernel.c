// The sums over a fluid particle's neighbours, with one particle in each lane. With u = 1 - (r / FLUID_SUPPORT)², the
// weight is a bell that needs no square root:
//
//   W = NORM (u⁴ + u⁸),    ∇W = -SLOPE u³ (u⁴ + ½) r
//
// The second term sharpens its peak, without which particles under pressure would settle in pairs.
#include "2d/kernels/declarations.h"

// It makes the sum of the weights 1 in a square lattice, so that a filled box starts at rest.
#define NORM 0.20153F
#define SLOPE (16 * NORM / (FLUID_SUPPORT * FLUID_SUPPORT))
// Makes the viscous sum that of a viscosity of 1.
#define SHEAR (28 * SLOPE / (FLUID_SUPPORT * FLUID_SUPPORT))
// Beyond this strain the pressure stops rising, which keeps a crushed liquid stable.
#define MAX_STRAIN 0.3F
// At a free surface, particles would huddle to make up for their missing neighbours. So two that are less than a
// spacing apart repel each other. That reaches the liquid's `crowding` once their squared distance is this much less.
#define CROWDING_DEPTH 0.375F

#define EACH_VECTOR(first) for (int first = begin * FLUID_BLOCK; (first) < end * FLUID_BLOCK; (first) += LANES)

SIMD_INLINE Wide2 separation(Quad own, Quad other) {
  return (Wide2){wide_integer_difference(own.x, other.x), wide_integer_difference(own.y, other.y)};
}

SIMD_INLINE Wide nearness(Wide squared) {
  return wide_positive(1.0F - squared * (FLUID_UNIT * FLUID_UNIT / (FLUID_SUPPORT * FLUID_SUPPORT)));
}

SIMD_INLINE Wide gather_viscosities(const Liquid *liquid, const RowOffset rows[LANES]) {
  float values[LANES];
  EACH_LANE(lane) values[lane] = liquid->viscosities.items[rows[lane] / sizeof(Float4)];
  return wide_load(values);
}

// Strain is the fraction of its volume that a particle has lost.
SIMD_INLINE Wide strain_at(Liquid *liquid, int first, Wide density) {
  Wide strain = 1.0F - 1.0F / wide_max(density, wide(1)), overlap = wide_load(liquid->overlaps.items + first);
  if (liquid->is_first_substep) {
    overlap = wide_positive(strain - overlap);
    wide_store(liquid->overlaps.items + first, overlap);
  }
  return wide_clamp(strain - overlap, wide(0), wide(MAX_STRAIN));
}

// The viscous force acts along the line between two particles, so it does not slow a spin. Two particles have the
// lesser of their viscosities.
SIMD_INLINE void sum_densities(Liquid *liquid, int first, bool viscosities_differ) {
  const Float4 *motions = liquid->motions.items;
  const NeighbourBlock *block = &liquid->neighbours.items[first / FLUID_BLOCK];
  Quad own = quad_from_rows(motions + first);
  Wide weights = wide_load(block->padding + first % FLUID_BLOCK) * -2.0F, rates = wide(0);
  Wide2 shear = {wide(0), wide(0)};
  for (int slot = 0; slot < block->count; slot++) {
    const RowOffset *rows = block->rows[slot] + (unsigned)first % FLUID_BLOCK;
    Quad other = quad_gather(motions, rows);
    Wide2 apart = separation(own, other);
    Wide near = nearness(wide2_dot(apart, apart)), square = near * near, fourth = square * square;
    weights += fourth * (fourth + 1.0F);
    Wide rate = square * (near * wide2_dot(apart, (Wide2){other.z - own.z, other.w - own.w})) * (fourth + 0.5F);
    rates += rate;
    if (viscosities_differ)
      rate *= wide_min(wide_load(liquid->viscosities.items + first), gather_viscosities(liquid, rows));
    shear = wide2_along(shear, apart, rate);
  }
  Wide density = weights * NORM + rates * (SLOPE * FLUID_UNIT * FLUID_COURANT * FLUID_LOOKAHEAD) +
                 wide_load(liquid->wall_densities.items + first);
  quad_to_rows((Quad){own.x, own.y, strain_at(liquid, first, density), wide(0)}, liquid->stresses.items + first);
  wide_store(liquid->shear_x.items + first, shear.x * (SHEAR * FLUID_UNIT * FLUID_UNIT));
  wide_store(liquid->shear_y.items + first, shear.y * (SHEAR * FLUID_UNIT * FLUID_UNIT));
}

void KERNEL(sum_fluid_densities)(Liquid *liquid, int begin, int end) {
  EACH_VECTOR(first)
  liquid->viscosities.count ? sum_densities(liquid, first, true) : sum_densities(liquid, first, false);
}

void KERNEL(sum_fluid_pressures)(Liquid *liquid, int begin, int end) {
  const Float4 *stresses = liquid->stresses.items;
  float most = liquid->crowding, rate = most / CROWDING_DEPTH;
  EACH_VECTOR(first) {
    const NeighbourBlock *block = &liquid->neighbours.items[first / FLUID_BLOCK];
    Quad own = quad_from_rows(stresses + first);
    Wide2 force = {wide(0), wide(0)};
    for (int slot = 0; slot < block->count; slot++) {
      Quad other = quad_gather(stresses, block->rows[slot] + (unsigned)first % FLUID_BLOCK);
      Wide2 apart = separation(own, other);
      Wide squared = wide2_dot(apart, apart), near = nearness(squared), square = near * near;
      Wide crowding = wide_clamp(rate - squared * (rate * FLUID_UNIT * FLUID_UNIT), wide(0), wide(most));
      force = wide2_along(force, apart, square * near * (own.z + other.z + crowding) * (square * square + 0.5F));
    }
    wide_store(liquid->pressure_x.items + first, force.x * (SLOPE * FLUID_UNIT));
    wide_store(liquid->pressure_y.items + first, force.y * (SLOPE * FLUID_UNIT));
  }
}
