// A contact joins two shapes that touch or nearly touch. A speculative one joins two that will within this step.
#pragma once

#include "core/constraint_graph.h"
#include "physics_world.h"

// The separation of a second point that does not exist: so far that it never pushes.
#define NO_POINT 1e15F

// The kernels read it four floats at a time. The two points are in order along the tangent, the normal's left.
typedef struct Manifold {
  float normal_x, normal_y; // from the first shape to the second
  float separation[2];      // at the start of the step; after it, at its end
  float lever[2][2];        // by point and body: the point's distance to the side of the centre of mass
  float friction_lever[2];  // by body
  float point_x, point_y;   // from the second shape's centre
} Manifold;

typedef struct Contact {
  Manifold manifold;
  float force[2], friction_force; // at the end of the last step, to start the next from
  float impulse;                  // along the normal, over the last step
  float friction, restitution, surface_speed, margin;
  int shape[2];             // the larger one first
  int awake_index;          // in the graph's edges, or NONE
  int touch;                // the pair of colliders that it counts towards, or NONE
  int previous[2], next[2]; // in each shape's list, whose members are ends: twice the contact's index, plus the side
  float approach_x, approach_y; // the second's velocity as the first sees it, before the step; only if reported
  float time_of_impact;         // when in the step its gap was expected to close
  bool reported : 1;
  bool is_sensor : 1;             // one of the shapes is a trigger, and they overlap
  bool one_way : 1, dropping : 1; // `dropping`: it lets go until the shapes part or one is well inside the other
  bool at_corner : 1;             // as in a ManifoldResult
  bool is_speculative : 1;        // only a sweep brings its shapes within the margin
  bool has_immovable_side : 1;
  bool rolls : 1;          // it has rolling resistance
  uint8_t may_be_seam : 2; // a bit for each side whose shape may lie flush with others
} Contact;

// Kept apart from Contact, which fills two cache lines.
typedef struct Rolling {
  float resistance; // metres: the greatest torque for each newton of load
  float torque;     // at the end of the last step, to start the next from
} Rolling;

#define EACH_SHAPE_CONTACT(world, shape, end)                                                                          \
  for (int end = (world)->shapes.items[shape].first_contact; (end) != NONE;                                            \
       (end) = (world)->contacts.items[(end) / 2].next[(end) % 2])

// Whether it is a solid contact between two dynamic bodies.
static inline bool contact_is_dynamic(const Contact *contact) {
  return !contact->is_sensor && !contact->has_immovable_side;
}

static inline float manifold_gap(const Manifold *manifold) {
  return MIN(manifold->separation[0], manifold->separation[1]);
}

// Whether it counts as a touch after a step. Leaving takes a wider gap than arriving, so that resting does not flicker.
static inline bool contact_touches(const Contact *contact) {
  return contact->is_sensor || contact->impulse > 0 ||
         manifold_gap(&contact->manifold) < contact->margin * (contact->touch == NONE ? 0.05F : 0.5F);
}

// It neither pushes nor touches in this step.
static inline void contact_suspend(Contact *contact) {
  contact->manifold.separation[0] = contact->manifold.separation[1] = NO_POINT;
  contact->force[0] = contact->force[1] = contact->friction_force = 0;
}

void contacts_reserve(PhysicsWorld *world, int more);
// Returns its index. It is awake, as its dynamic bodies must be.
int contact_create(PhysicsWorld *world, int shape_a, int shape_b, const Manifold *manifold);
void contact_destroy(PhysicsWorld *world, int index);
// Puts it at the front of the list of contacts of the shape on that side.
void contact_link(PhysicsWorld *world, int index, int side);
// Prefetches what contact_create will need for these shapes, if `ahead` other contacts are created first.
void contact_prefetch_creation(const PhysicsWorld *world, const int shapes[2], int ahead);
// Prefetches what contact_destroy will need.
void contact_prefetch_destruction(const PhysicsWorld *world, int index);
void contact_set_awake(PhysicsWorld *world, int index, bool awake);
// Takes up its colliders' settings and reports.
void contact_mix_materials(PhysicsWorld *world, int index);
