#include "kernels/contact_bundle.h"
#include "world.h"

// Cycles per substep: contacts get stiffer with more substeps. A deep pile rings without end above 0.22,
// where the spring outgrows what warm starting damps. Those against static ground are few, and can afford more.
#define CONTACT_CYCLES (1.0F / 6)
#define GROUND_CYCLES (1.0F / 3)
#define CONTACT_DAMPING 10.0F
// Margins beyond which static ground stops yielding to a load, so that nothing is squeezed into it.
#define GROUND_DEPTH 0.4F
// Metres per second at which overlapping bodies part, so that nothing is flung.
#define MAX_PARTING_SPEED 3.0F

static float cycles_of(const Batch *batch) { return batch->kind == KIND_CONTACT ? CONTACT_CYCLES : GROUND_CYCLES; }

static bool prepare(const Solve *solve, const Batch *batch, int begin, int end) {
  Contact spare = {0};
  for (int index = begin; index < end; index++) {
    ContactBundle *bundle = (ContactBundle *)batch->bundles + index;
    void *lanes[LANES];
    bundle_records(batch, index, solve->world->contacts.items, sizeof(Contact), &spare, lanes);
    const void *const *contacts = (const void *const *)lanes;
    couple_prepare(&bundle->couple, solve, batch, index);
    Quad facing = quad_load(contacts, offsetof(Contact, manifold.normal_x));
    Quad levers = quad_load(contacts, offsetof(Contact, manifold.lever));
    Quad sliding = quad_load(contacts, offsetof(Contact, manifold.friction_lever));
    Quad forces = quad_load(contacts, offsetof(Contact, force)),
         material = quad_load(contacts, offsetof(Contact, friction));
    bundle->normal = (Wide2){facing.x, facing.y};
    bundle->points[0] =
        (BundlePoint){.lever = {levers.x, levers.y}, .separation = facing.z, .impulse = forces.x * solve->h};
    bundle->points[1] =
        (BundlePoint){.lever = {levers.z, levers.w}, .separation = facing.w, .impulse = forces.y * solve->h};
    bundle->friction_lever[0] = sliding.x;
    bundle->friction_lever[1] = sliding.y;
    bundle->friction_mass = couple_mass(&bundle->couple, friction_axis(bundle));
    bundle->friction_impulse = forces.z * solve->h;
    bundle->friction = material.x;
    bundle->restitution = material.y;
    bundle->surface_speed = material.z;
    bundle->margin = material.w;
    bundle->total_impulse = wide(0);

    Motion velocity = motion_gather(solve->velocity, &bundle->couple);
    for (int i = 0; i < 2; i++) {
      bundle->start_separation[i] = bundle->points[i].separation;
      bundle->points[i].mass = couple_mass(&bundle->couple, normal_axis(bundle, i));
      motion_push(&velocity, &bundle->couple, normal_axis(bundle, i), bundle->points[i].impulse);
    }
    motion_push(&velocity, &bundle->couple, friction_axis(bundle), bundle->friction_impulse);
    motion_scatter(solve->velocity, &bundle->couple, velocity);
  }
  return false;
}

SIMD_INLINE void set_impulse(ContactBundle *bundle, int point, Motion *velocity, Wide impulse) {
  motion_push(velocity, &bundle->couple, normal_axis(bundle, point), impulse - bundle->points[point].impulse);
  bundle->points[point].impulse = impulse;
}

// A point that is still apart may close its gap and no more.
static bool push(const Solve *solve, const Batch *batch, int begin, int end) {
  const float per_h = solve->per_h;
  const Softness soft = softness(cycles_of(batch), CONTACT_DAMPING, per_h);
  const bool is_ground = batch->kind == KIND_GROUND_CONTACT;
  Row *velocities = solve->velocity;
  for (ContactBundle *bundle = (ContactBundle *)batch->bundles + begin; begin < end; begin++, bundle++) {
    Motion velocity = motion_gather(velocities, &bundle->couple);
    for (int i = 0; i < 2; i++) {
      const BundlePoint *point = &bundle->points[i];
      Mask apart = wide_is_positive(point->separation);
      Wide bias = wide_select(apart, point->separation * per_h,
                              wide_max(point->separation * soft.rate, wide(-MAX_PARTING_SPEED)));
      Wide mass = wide_select(apart, point->mass, point->mass * soft.mass_share);
      Wide yielded = point->impulse * soft.impulse_share;
      if (is_ground) yielded = wide_min(yielded, mass * bundle->margin * (soft.rate * GROUND_DEPTH));
      Wide kept = wide_select(apart, point->impulse, point->impulse - yielded);
      set_impulse(bundle, i, &velocity,
                  wide_positive(kept - mass * (motion_along(velocity, normal_axis(bundle, i)) + bias)));
    }
    motion_scatter(velocities, &bundle->couple, velocity);
  }
  return false;
}

SIMD_INLINE void store(const Solve *solve, const Batch *batch, int index) {
  const ContactBundle *bundle = (const ContactBundle *)batch->bundles + index;
  const BundlePoint *points = bundle->points;
  Contact spare;
  void *contacts[LANES];
  bundle_records(batch, index, solve->world->contacts.items, sizeof(Contact), &spare, contacts);
  quad_store(contacts, offsetof(Contact, manifold.normal_x),
             (Quad){bundle->normal.x, bundle->normal.y, points[0].separation, points[1].separation});
  quad_store(contacts, offsetof(Contact, force),
             (Quad){wide_snap(points[0].impulse * solve->per_h), wide_snap(points[1].impulse * solve->per_h),
                    wide_snap(bundle->friction_impulse * solve->per_h), wide_snap(bundle->total_impulse)});
  Wide give = wide_max(points[0].impulse * wide_inverse_or_zero(points[0].mass),
                       points[1].impulse * wide_inverse_or_zero(points[1].mass));
  float angle = 2 * (float)PI * cycles_of(batch);
  note_strain(solve, &bundle->couple, give * (solve->h / (angle * angle)) / bundle->margin);
}

static bool relax(const Solve *solve, const Batch *batch, int begin, int end) {
  const float per_h = solve->per_h;
  Row *velocities = solve->velocity;
  for (ContactBundle *bundle = (ContactBundle *)batch->bundles + begin; begin < end; begin++, bundle++) {
    measure_separations(bundle, motion_gather(solve->shift, &bundle->couple));
    Motion velocity = motion_gather(velocities, &bundle->couple);
    // A bouncy contact that bears no load leaves whatever approaches to the next substep's bounce.
    Mask waits = mask_but(wide_is_positive(bundle->restitution),
                          wide_is_positive(bundle->points[0].impulse + bundle->points[1].impulse));
    for (int i = 0; i < 2; i++) {
      const BundlePoint *point = &bundle->points[i];
      Wide speed = motion_along(velocity, normal_axis(bundle, i)) + wide_positive(point->separation) * per_h;
      set_impulse(bundle, i, &velocity,
                  wide_positive(point->impulse - wide_select(waits, wide(0), point->mass) * speed));
    }
    Wide load = bundle->points[0].impulse + bundle->points[1].impulse, grip = bundle->friction * load;
    Wide friction = wide_clamp(bundle->friction_impulse + grip_impulse(bundle, velocity), -grip, grip);
    motion_push(&velocity, &bundle->couple, friction_axis(bundle), friction - bundle->friction_impulse);
    bundle->friction_impulse = friction;
    bundle->total_impulse += load;
    motion_scatter(velocities, &bundle->couple, velocity);
    if (solve->is_last) store(solve, batch, begin);
  }
  return false;
}

const ConstraintKernels KERNEL(contact_kernels) = {
    .bundle_size = sizeof(ContactBundle),
    .passes =
        {[PASS_PREPARE] = prepare, [PASS_BOUNCE] = KERNEL(bounce_contacts), [PASS_PUSH] = push, [PASS_RELAX] = relax},
};
