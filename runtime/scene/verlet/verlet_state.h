// What all Verlet components share. Each type's table names the fields that it uses.
#pragma once

#include "adjacency.h"
#include "core/fields.h"
#include "layers/layers.h"
#include "limits/ranges.h"
#include "registry/families.h"
#include "verlet_body.h"

#define VERLET_MAX_DAMPING 1e6
#define VERLET_MAX_ACCELERATION 1e6

// A pin as a script sees it: attached to an object, whichever body that object belongs to at the time.
typedef struct VerletPin {
  int particle;
  ObjectId object; // none for the world
  Vec3 anchor;
} VerletPin;

typedef ARRAY(VerletPin) VerletPins;

// The field of a list of points, in either dimension.
typedef union AnyPoints {
  PointList in_2d;
  NumberGrid in_3d;
} AnyPoints;

// The arrays whose items refer to particles.
enum { REFS_LINKS, REFS_PHYSICS_PINS, REFS_PINS, REFS_DRAGS, REF_ARRAY_COUNT };

struct VerletComponent {
  Component base;
  double radius, friction, damping, gravity_scale, link_damping, order;
  double mass;                   // of the whole, or of each particle: see VerletHooks
  double stiffness, break_force; // NaN: rigid, unbreakable
  Vec3 acceleration;
  Color color;
  const char *layer;
  StringList ignore;
  bool self_collision, solid_links;
  AnyPoints described_pins;

  VerletId body; // from when it is first built until it is released
  LINK(VerletComponent) peer;
  ARRAY(ParticleAttributes) traits; // one for each particle
  VerletPins pins;
  VerletPins drags;   // for the next step only
  bool has_lifetimes; // some particle has had a lifetime
  int built_count;    // how many particles share `mass`
  int ring;           // see VerletSettings
  double area;
  Vec3 placed; // where its object was when it was last built or moved

  // See verlet_removal.c.
  Adjacency adjacency[REF_ARRAY_COUNT];
  int scanned_removals; // resetting this to 0 marks the adjacency lists as out of date
};

typedef struct VerletFamilyState {
  LIST(VerletComponent) components; // in the order in which they were last built
} VerletFamilyState;

// What a Verlet component needs from its world. 2d/verlet/ and 3d/verlet/ each supply one, and share all the rest.
typedef struct VerletSpace {
  VerletId (*create)(Scene *scene);
  void (*destroy)(Scene *scene, VerletId id);
  void (*configure)(Scene *scene, const VerletComponent *verlet, VerletSettings *settings);
  VerletContents (*contents)(const Scene *scene, VerletId id);
  void (*add_particle)(Scene *scene, VerletId id, Particle3 particle);
  void (*add_link)(Scene *scene, VerletId id, ParticleLink link);
  // Writes the pin at that position among those in physics, or just after them. Its object, if any, is active.
  void (*write_pin)(Scene *scene, VerletId id, int slot, VerletPin pin);
  // The last one takes its index. The particle's links and pins have been dealt with.
  void (*remove_particle)(Scene *scene, VerletId id, int index);
  void (*remove_link)(Scene *scene, VerletId id, int index);
  void (*remove_pin)(Scene *scene, VerletId id, int index);

  Vec3 (*origin)(const Scene *scene, const Object *object);
  Vec3 (*to_world)(const Scene *scene, const Object *object, Vec3 point);
  Vec3 (*to_local)(const Scene *scene, const Object *object, Vec3 point);
  Vec3 (*vector_to_world)(const Scene *scene, const Object *object, Vec3 vector);
  bool (*has_body)(const Object *object);
  void (*extend_framing)(Scene *scene, Vec3 point);
  // Where an emitter's next particle starts, and its velocity.
  void (*aim)(const Scene *scene, const VerletComponent *emitter, Vec3 *position, Vec3 *velocity);
} VerletSpace;

static inline VerletFamilyState *verlet_family_state(const Scene *scene, bool is_3d) {
  return is_3d ? FAMILY_STATE(scene, verlet3) : FAMILY_STATE(scene, verlet);
}

typedef struct VerletHooks {
  ComponentHooks base;
  const VerletSpace *space;
  bool mass_is_total;
  // Adds the described particles, links and pins to an empty body. It may be NULL.
  void (*build)(Scene *scene, VerletComponent *verlet);
  // Only an emitter has this. It says whether its particles stay behind when its object moves.
  bool (*lets_go)(const VerletComponent *verlet);
  void (*configure)(const VerletComponent *verlet, VerletSettings *settings);      // may be NULL
  void (*before_step)(Scene *scene, VerletComponent *verlet, double dt);           // may be NULL
  void (*draw)(const Scene *scene, const VerletComponent *verlet, DrawList *list); // in 2D
  // May be NULL. It runs after a pin has been handed over from that object.
  void (*pin_moved)(VerletComponent *verlet, ObjectId from, const VerletPin *pin);
} VerletHooks;

static inline const VerletHooks *verlet_hooks(const VerletComponent *verlet) {
  return (const VerletHooks *)verlet->base.type->hooks;
}

static inline const VerletSpace *verlet_space(const VerletComponent *verlet) { return verlet_hooks(verlet)->space; }
static inline bool verlet_is_3d(const VerletComponent *verlet) { return verlet->base.object->is_3d; }

static inline int points_count(const VerletComponent *verlet, AnyPoints points) {
  return verlet_is_3d(verlet) ? points.in_3d.rows : points.in_2d.count;
}

static inline Vec3 points_at(const VerletComponent *verlet, AnyPoints points, int index) {
  if (!verlet_is_3d(verlet)) return vec3_in_plane(points.in_2d.items[index]);
  const double *numbers = points.in_3d.items + 3 * index;
  return (Vec3){numbers[0], numbers[1], numbers[2]};
}

static inline Vec3 verlet_within_world(Vec3 point) {
  const Vec3 corner = {PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION, PHYSICS_MAX_POSITION};
  return vec3_min(vec3_max(point, vec3_negated(corner)), corner);
}

static inline bool verlet_lets_go(const VerletComponent *verlet) {
  return verlet_hooks(verlet)->lets_go && verlet_hooks(verlet)->lets_go(verlet);
}

// verlet_component.c: the hooks, and what follows an edit
const char *verlet_check(const Scene *scene, const Component *component);
void verlet_sync(Scene *scene, Component *component);
void verlet_finish(Scene *scene, Component *component);
void verlet_release(Scene *scene, Component *component);
void verlet_rebuild(Scene *scene, void *owner);
void verlet_configure(Scene *scene, void *owner);
void verlet_apply_radius(Scene *scene, void *owner);
void verlet_apply_mass(Scene *scene, void *owner);
void verlet_apply_color(Scene *scene, void *owner);
void verlet_apply_links(Scene *scene, void *owner);
Value verlet_get_particle_count(Scene *scene, void *owner);
Value verlet_get_link_count(Scene *scene, void *owner);
Value verlet_get_center(Scene *scene, void *owner);

// verlet_parts.c
float verlet_particle_mass(const VerletComponent *verlet);
// The mass that a force or an impulse on the component is shared over: all of it if it has links. Loose particles are
// often very light, so each of those is pushed as a body of one kilogram would be.
double verlet_pushed_mass(const Scene *scene, const VerletComponent *verlet);
// Gives a link the component's stiffness, damping and break force.
void verlet_configure_link(const VerletComponent *verlet, ParticleLink *link);
// These are for `build`. A point is in the space of the component's object.
void verlet_place(Scene *scene, VerletComponent *verlet, Vec3 point);
void verlet_join(Scene *scene, VerletComponent *verlet, int a, int b, ParticleLinkKind kind);

// verlet_removal.c
void verlet_remove_link(Scene *scene, VerletComponent *verlet, int link);
// `pins` is the component's `pins` or `drags`.
void verlet_remove_pin(VerletComponent *verlet, VerletPins *pins, int particle);
// Frees the adjacency lists. Call it whenever links or pins change in a way that this file does not see, as in a step.
void verlet_forget_adjacency(Scene *scene, VerletComponent *verlet);

// verlet_step.c
void verlets_before_step(Scene *scene, bool is_3d, double dt);
// Whether its object can hold it now.
bool verlet_pin_holds(const Scene *scene, VerletPin pin);

// The members of a ComponentHooks.
#define VERLET_BASE_HOOKS(Type, checker)                                                                               \
  .size = sizeof(Type), .check = (checker), .sync = verlet_sync, .finish = verlet_finish, .release = verlet_release

#define VERLET_FIELD(name, applier) .field = offsetof(VerletComponent, name), .apply = (applier)
#define VERLET_SIZED .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE
#define VERLET_NEARBY .min = -PHYSICS_MAX_SIZE, .max = PHYSICS_MAX_SIZE

// `VECTOR` and `POINTS` are the types of such properties, in 2D or in 3D.
// clang-format off
#define VERLET_PROPERTIES(VECTOR, collides_with_itself) VERLET_PROPERTIES_WITH(VECTOR, collides_with_itself, 0.6, 0.1)
#define VERLET_PROPERTIES_WITH(VECTOR, collides_with_itself, usual_friction, usual_damping)                            \
  {"friction", PROPERTY_NUMBER, .initial = {.number = (usual_friction)}, .min = 0, .max = MAX_FRICTION,                \
   VERLET_FIELD(friction, verlet_configure)},                                                                          \
  {"damping", PROPERTY_NUMBER, .initial = {.number = (usual_damping)}, .min = 0, .max = VERLET_MAX_DAMPING,            \
   VERLET_FIELD(damping, verlet_configure)},                                                                           \
  {"gravityScale", PROPERTY_NUMBER, .initial = {.number = 1}, .min = -VERLET_MAX_ACCELERATION,                         \
   .max = VERLET_MAX_ACCELERATION, VERLET_FIELD(gravity_scale, verlet_configure)},                                     \
  {"acceleration", VECTOR, PROPERTY_HANDED, .initial = {.vector3 = {0, 0, 0}}, .min = -VERLET_MAX_ACCELERATION,        \
   .max = VERLET_MAX_ACCELERATION, VERLET_FIELD(acceleration, verlet_configure)},                                      \
  {"layer", PROPERTY_STRING, .initial = {.string = "default"}, VERLET_FIELD(layer, verlet_configure)},                 \
  {"ignore", PROPERTY_STRINGS, .initial = {.strings = {NULL, 0}}, VERLET_FIELD(ignore, verlet_configure)},             \
  {"selfCollision", PROPERTY_BOOLEAN, .initial = {.boolean = (collides_with_itself)},                                  \
   VERLET_FIELD(self_collision, verlet_configure)},                                                                    \
  {"particleCount", PROPERTY_INTEGER, PROPERTY_READ_ONLY, .get = verlet_get_particle_count},                           \
  {"linkCount", PROPERTY_INTEGER, PROPERTY_READ_ONLY, .get = verlet_get_link_count},                                   \
  {"center", VECTOR, PROPERTY_READ_ONLY | PROPERTY_OPTIONAL, .get = verlet_get_center}

// For the types that are built from their description. After the name of the mass come the default colour's channels.
#define VERLET_BUILT_PROPERTIES(POINTS, solid, mass_name, ...)                                                         \
  {mass_name, PROPERTY_NUMBER, .initial = {.number = 1}, .min = PHYSICS_MIN_MASS, .max = PHYSICS_MAX_MASS,             \
   VERLET_FIELD(mass, verlet_apply_mass)},                                                                             \
  {"radius", PROPERTY_NUMBER, .initial = {.number = 0.05}, VERLET_SIZED, VERLET_FIELD(radius, verlet_apply_radius)},   \
  {"color", PROPERTY_COLOR, .initial = {.color = {__VA_ARGS__, 1}}, VERLET_FIELD(color, verlet_apply_color)},          \
  {"pins", POINTS, .initial = {.grid = {NULL, 0, 0}}, VERLET_NEARBY,                                                   \
   VERLET_FIELD(described_pins, verlet_rebuild)},                                                                      \
  {"solidLinks", PROPERTY_BOOLEAN, .initial = {.boolean = (solid)}, VERLET_FIELD(solid_links, verlet_configure)},      \
  {"linkDamping", PROPERTY_NUMBER, .initial = {.number = 1}, .min = 0, .max = PHYSICS_MAX_FORCE,                       \
   VERLET_FIELD(link_damping, verlet_apply_links)},                                                                    \
  {"breakForce", PROPERTY_NUMBER, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .min = 0, .max = PHYSICS_MAX_FORCE,  \
   VERLET_FIELD(break_force, verlet_apply_links)}

#define VERLET_STIFFNESS(...)                                                                                          \
  {"stiffness", PROPERTY_NUMBER, PROPERTY_OPTIONAL, .initial = {__VA_ARGS__}, .min = VERLET_MIN_STIFFNESS,             \
   .max = PHYSICS_MAX_FORCE, VERLET_FIELD(stiffness, verlet_apply_links)}
// clang-format on
