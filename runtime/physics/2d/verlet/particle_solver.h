// The particle solver's working state, which lasts for one step. particle_solver.c describes the method.
#pragma once

#include "2d/continuous/containment.h"
#include "2d/direct/direct_solver.h"
#include "2d/world/body.h"
#include "2d/world/broad_phase.h"
#include "2d/world/verlet.h"
#include "key_map.h"
#include "workers.h"

// The normal between two points that coincide. Any would do, but along an axis a stack of them would never spread.
#define COINCIDENT_NORMAL ((Vec2){0.6, 0.8})

// The coarse rate is the world's Verlet substeps. The fine rate divides each of those into equal parts.
typedef enum SubstepRate { RATE_COARSE, RATE_FINE, RATE_COUNT } SubstepRate;

typedef enum CrossingResponse {
  CROSSING_SEPARATE, // along the normal, as for any contact
  CROSSING_STICK,    // all that took part move as one for this substep, which cannot make them cross
} CrossingResponse;

// The solver's copy of a particle. The copies are sorted by grid cell, so that neighbours are close in memory.
typedef struct SolverParticle {
  Vec2 position, velocity;
  Vec2 previous; // the position at the start of its substep; during particle_pairs_solve, the velocity before that
  float radius, inverse_mass; // the inverse mass is 0 while it is attached to something immovable
  float max_speed_squared;    // of this particle and those that it touched in this substep
  int group;
} SolverParticle;

// Kept apart from SolverParticle, which fills a cache line.
typedef struct ParticleFlags {
  uint8_t rate; // at which it moves: its group's, or the fine one once a loose particle is near a solid link
  bool attached : 1, in_impact_zone : 1;
} ParticleFlags;

typedef struct ZoneParticle {
  int particle;
  float inverse_mass; // that it had before it joined an impact zone
} ZoneParticle;

// What a group's attachment damper has done in this substep. See attachment_damper.c.
typedef struct Damper {
  int first_proxy, proxy_count; // in `damped_proxies`; there are none if the damper needs no reaction
  Vec2 origin;
  Vec2 impulse;         // in total
  double moment;        // of its impulses about `origin`
  Vec2 contact_impulse; // that the group gave to all that it touched
  double contact_gain;
} Damper;

typedef struct ContactImpulse {
  int group, proxy;
  Vec2 arm, impulse;
} ContactImpulse;

// In each substep, velocity = velocity * damping_factor + velocity_delta.
typedef struct Drive {
  Vec2 velocity_delta;
  double damping_factor;
} Drive;

// The particles of one Verlet body.
typedef struct ParticleGroup {
  VerletBody *body;
  int first;       // in `solver_indices`
  int first_fine;  // in `fine_particles`, if it has the fine rate
  int first_slack; // in `link_slack`, or NONE
  int ring;        // how many of its first particles enclose an area; 0 for none
  int liquid;      // in the fluid solver, or NONE
  SubstepRate rate;
  Drive drive;
  double reach;           // metres that its particles may travel in this step, if it has the fine rate
  double compression;     // the greatest of its solid links'
  double start_area;      // of its ring, at the start of the step
  double area_correction; // square metres that its ring's constraint corrected, summed over this step
  Damper damper;
} ParticleGroup;

typedef struct ProxyPose {
  Vec2 center, rotation;
} ProxyPose;

// Whether a body's joints and contacts act during the particle step. See supports.c.
typedef enum Support { SUPPORT_UNKNOWN, SUPPORT_NONE, SUPPORT_ROWS } Support;

typedef struct Supports {
  LinearRows rows; // their bodies are proxies
  IntArray members;
  IntArray islands; // where each begins in `members`
} Supports;

// A rigid body as the particle solver sees it: the path that the rigid step gave it, plus the particles' impulses.
typedef struct BodyProxy {
  int body;
  ProxyPose now, before[RATE_COUNT];
  Vec2 start, velocity, acceleration;
  double start_angle, angular_velocity;
  Vec2 position_delta, velocity_delta; // caused by the particles' impulses
  double angle_delta, angular_velocity_delta;
  double inverse_mass, inverse_inertia;
  bool moves;
  bool is_wet; // a fluid particle may touch it
  Support support;
  Vec2 unloading; // the opposite of the load that the rigid step bore, as an acceleration
  double angular_unloading;
  StartPose unmoved;            // where the rigid step left it; set when it is written back
  BodyVector mobility[3];       // its inverse mass matrix, with the fluid that it must push aside
  BodyVector load, unsupported; // changes of velocity, while its next load is worked out
  const Damper *listed_by;      // the last that has it among its proxies
} BodyProxy;

// A candidate contact between a shape and a particle, or the link from that particle to `other` if it is not NONE.
typedef struct ParticleContact {
  int particle, other;
  int shape, proxy;
  float reach;     // beyond this distance from the proxy's centre, it cannot touch the shape
  float clearance; // a fluid particle is at least this far from a static shape; otherwise it is not positive
} ParticleContact;

// The surface of a contact's shape, in the world, where it is nearest the particle.
typedef struct ParticlePlane {
  Vec2 point, normal;
  double distance; // to the particle's centre
  double surface_speed;
  int proxy;
} ParticlePlane;

// A link that particles of other groups collide with.
typedef struct SolidLink {
  int a, b;          // solver particles
  bool is_skin;      // it is an edge of a ring
  float compression; // the sum of the depths that its contacts corrected in this step, in radii
} SolidLink;

// A candidate contact between a particle and a solid link.
typedef struct LinkContact {
  int particle, link;
} LinkContact;

// The constraint on two rings whose skins intersect.
typedef struct RingOverlap {
  int first, end; // in `overlap_gradients`
  double perimeter, inverse_mass;
} RingOverlap;

typedef struct OverlapGradient {
  int particle;
  Vec2 gradient;
} OverlapGradient;

// The constraint that a pin makes.
typedef struct Attachment {
  ParticlePin *pin;
  int particle, proxy;
  Vec2 anchor; // from the proxy's centre in its frame, or in the world
  Vec2 error;  // at the start of the step; it is removed evenly over the step
  Vec2 kept;   // the part of its stretch that stays throughout a step in slow motion
} Attachment;

// Two rows of the grid. Its pairs reach only into the next strip, so alternate strips can be solved in parallel.
typedef struct GridStrip {
  int first, end; // in the sorted cells
  int parity;
  int thread, first_pair, pair_count;
} GridStrip;

typedef struct ParticleSolver {
  // The length of a substep, as a fraction of what it would be at a time scale of 1. A constraint corrects only the
  // square of this of an error that is left from earlier substeps, so that it is as stiff as usual.
  double pace;
  ARRAY(SolverParticle) particles;
  ARRAY(Vec2) reference_positions; // for each solver particle: where the grid lists it
  IntArray solver_indices;         // for each stored particle, group by group: its solver particle
  IntArray source_indices;         // the inverse of that mapping
  ARRAY(ParticleFlags) flags;      // for each solver particle
  ARRAY(Drive) drives;             // for each solver particle, or empty if none has an influence
  IntArray fine_particles;         // those that move at the fine rate
  ARRAY(ParticleGroup) groups;
  ARRAY(BodyProxy) proxies;
  KeyMap proxy_of_body;
  ARRAY(ParticleContact) contacts[RATE_COUNT];
  ARRAY(Aabb) collider_aabbs; // for each of `fine_particles`: the bounds within which its contacts are listed
  ARRAY(Aabb) fluid_aabbs;    // for each solver particle, if any is a fluid: where its centre may go meanwhile
  Supports supports;
  ARRAY(float) link_slack; // metres that are added to the lengths of links in this step
  ARRAY(SolidLink) solid_links;
  ARRAY(Aabb) link_aabbs; // for each solver particle at the fine rate: the same for its link contacts
  Tree link_tree;
  ARRAY(LinkContact) link_contacts;
  ARRAY(ZoneParticle) zone_particles; // of this substep
  ARRAY(RingOverlap) overlaps;
  ARRAY(OverlapGradient) overlap_gradients;
  KeyMap tangled_pairs; // of groups, which have no link contacts in this step
  ARRAY(Attachment) attachments;
  IntArray damped_proxies;
  ARRAY(ContactImpulse) contact_impulses; // of this substep, in the groups whose dampers need a reaction
  ARRAY(GridStrip) strips;
  Sorter cells;
  double cell_size, skin;
  int substeps;   // at the coarse rate
  bool has_discs; // some particles may collide as discs, which those of one liquid do not
  double h[RATE_COUNT];
  int64_t repeated_contacts; // that passes after the first have visited in this step
  double time;               // seconds into the step, to which the proxies have advanced
  int parity;                // of the strips that are being solved
} ParticleSolver;

static inline bool groups_may_collide(const ParticleGroup *a, const ParticleGroup *b) {
  const VerletSettings *one = &a->body->settings, *other = &b->body->settings;
  return !((one->ignored_layers >> other->layer | other->ignored_layers >> one->layer) & 1);
}

static inline bool aabb_contains_disc(const Aabb *aabb, Vec2 center, double radius) {
  return MIN(MIN(center.x - aabb->min_x, aabb->max_x - center.x),
             MIN(center.y - aabb->min_y, aabb->max_y - center.y)) >= radius;
}

// Whether the next substep takes a fluid particle to where it may meet a collider that is not listed for it.
static inline bool outruns_contacts(const ParticleSolver *solver, int index) {
  const SolverParticle *particle = &solver->particles.items[index];
  return !aabb_contains_disc(&solver->fluid_aabbs.items[index],
                             vec2_add(particle->position, vec2_scale(particle->velocity, solver->h[RATE_COARSE])), 0);
}

static inline bool attachment_is_immovable(const ParticleSolver *solver, const Attachment *attachment) {
  return attachment->proxy == NONE || solver->proxies.items[attachment->proxy].inverse_mass == 0;
}

void verlet_step(PhysicsWorld *world, PhysicsStepper *stepper);
void particle_solver_tally(ScratchTally *tally, ParticleSolver *solver);

// neighbour_grid.c
// Adds the cells of `count` positions, `stride` bytes apart and numbered from `first`, for sorting.
void neighbour_grid_add(ParticleSolver *solver, const Vec2 *positions, size_t stride, int first, int count);
void neighbour_grid_find_pairs(PhysicsStepper *stepper);
// NULL if there are too few particles for threads to pay.
Workers *neighbour_grid_workers(const PhysicsStepper *stepper);

// particle_pairs.c
// Changes velocities so that the next substep leaves no particle in another.
void particle_pairs_solve(PhysicsStepper *stepper);

// subdivision.c
// How many fine substeps a body needs in each coarse one of `h` seconds.
int subdivision_required(const PhysicsWorld *world, const VerletBody *body, double h);
void subdivision_prepare_slack(ParticleSolver *solver, ParticleGroup *group, int subdivision, double dt);
// Call it after the substeps and before links_finish.
void subdivision_measure_error(const ParticleSolver *solver, const ParticleGroup *group, double dt);

// links.c
// `fraction` is how much of the step has passed.
void links_solve(ParticleSolver *solver, const ParticleGroup *group, double fraction);
// Turns the sum of each link's impulses into a mean force, and breaks the overloaded links.
void links_finish(VerletBody *body, double dt);

// ring_area.c
void ring_area_prepare(ParticleGroup *group);
void ring_area_solve(ParticleSolver *solver, ParticleGroup *group);

// body_proxies.c
int proxy_for(ParticleSolver *solver, const PhysicsWorld *world, int body, double dt);
// Makes its path end at the body's velocity, as a free body's does. Call it before the substeps.
void proxy_follow_parabola(BodyProxy *proxy, const Body *body, double dt);
// Moves them on by `h` seconds, to `time` seconds into the step.
void proxies_advance(ParticleSolver *solver, double time, double h);
// The inverse effective mass along `direction` of the point at `arm` from the centre of mass.
double proxy_inverse_mass_along(const BodyProxy *proxy, Vec2 arm, Vec2 direction);
// The impulse on the point at `arm` that, with its opposite on a particle, closes the `gap` from the point to the
// particle.
Vec2 proxy_point_impulse(const BodyProxy *proxy, Vec2 arm, double particle_inverse_mass, Vec2 gap);
// Like every impulse on positions here, it is in kg m: momentum times the length `h` of the substep.
void proxy_apply_impulse(BodyProxy *proxy, Vec2 arm, Vec2 impulse, double h);
// Moves it, and gives it the velocity of that move over `h` seconds.
void proxy_displace(BodyProxy *proxy, Vec2 displacement, double angle_delta, double h);
void proxies_write_back(ParticleSolver *solver, PhysicsWorld *world, double dt);

// supports.c
void supports_prepare(PhysicsStepper *stepper);
// Call it in each coarse substep, after the fluids have pushed and before the proxies advance.
void supports_solve(ParticleSolver *solver);
// Call it before the proxies are written back.
void supports_finish(PhysicsStepper *stepper);
// Call it after that. The rows are linear and know only of present contacts, so a hard push may open a joint or take a
// body into a wall.
void supports_mend(PhysicsStepper *stepper);

// attachments.c
void attachments_prepare(ParticleSolver *solver, PhysicsWorld *world, double dt);
// `fraction` is how much of the step has passed.
void attachments_solve(ParticleSolver *solver, double fraction);

// attachment_damper.c
void damper_prepare(ParticleSolver *solver, ParticleGroup *group, const Attachment *attachments, int count);
// `impulse` is what the attachment gave its body at `arm`.
void damper_apply(ParticleSolver *solver, const Attachment *attachment, Vec2 arm, Vec2 impulse);
// Records an impulse that a group whose damper needs a reaction gave to a body that it touched.
void damper_note_contact(ParticleSolver *solver, int group, int proxy, Vec2 arm, Vec2 impulse);
void dampers_react(ParticleSolver *solver);

// collider_pairs.c
void collider_pairs_find(PhysicsStepper *stepper);
// Lists the fine rate's contacts again if a particle has left its bounds, or has joined that rate.
void collider_pairs_update(PhysicsStepper *stepper);
// Lists the coarse rate's contacts again if a fluid particle has outrun its own.
void collider_pairs_update_coarse(PhysicsStepper *stepper);
// Lists them again once the particles have moved in a coarse substep.
void collider_pairs_follow_knocks(PhysicsStepper *stepper);

// particle_contacts.c
// Returns false if the shape lets the particle through.
bool particle_contact_plane(const ParticleSolver *solver, const PhysicsWorld *world, const ParticleContact *contact,
                            ParticlePlane *plane);
// Sticks each particle of an impact zone to any body that it has been pushed into.
void particle_contacts_support_zones(ParticleSolver *solver, const PhysicsWorld *world);
// Returns whether a contact has knocked a fluid particle at the coarse rate beyond where its contacts are listed.
bool particle_contacts_solve(ParticleSolver *solver, const PhysicsWorld *world, SubstepRate rate);
// Puts back each link that has passed over a corner of a shape in this fine substep. Returns whether there was one.
bool particle_contacts_undo_crossings(ParticleSolver *solver, const PhysicsWorld *world, CrossingResponse response);

// link_pairs.c
void link_pairs_prepare(ParticleSolver *solver);
// Call it before the particles move in a coarse substep.
void link_pairs_begin_substep(PhysicsStepper *stepper, bool is_first);
// Call it after they have moved in a fine one.
void link_pairs_update(PhysicsStepper *stepper);

// link_contacts.c
void link_contacts_solve(ParticleSolver *solver);
// Puts back each particle that has passed through a link in this substep. Returns whether there was one.
bool link_contacts_undo_crossings(ParticleSolver *solver, CrossingResponse response);
// Gives each group its `compression`.
void link_contacts_finish(ParticleSolver *solver);

// fine_contacts.c
void fine_contacts_solve(PhysicsStepper *stepper);
// Notes that a particle was made to stick. One that stuck to something immovable is so too until the substep ends.
void impact_zone_add(ParticleSolver *solver, int particle, bool immovable);

// ring_overlaps.c
void ring_overlaps_add(ParticleSolver *solver, int group, int other);
// Takes the pair's link contacts out of this step if the particle is inside the ring of `group`.
void ring_overlaps_test_particle(ParticleSolver *solver, int group, int particle);
bool groups_are_tangled(const ParticleSolver *solver, int group, int other);
void ring_overlaps_solve(ParticleSolver *solver);
