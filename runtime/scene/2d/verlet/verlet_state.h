// What all Verlet components share. Each type's table names the fields that it uses.
#pragma once

#include "2d/colliders/collider.h"
#include "2d/presenter/presenter.h"
#include "adjacency.h"
#include "core/fields.h"
#include "physics_prediction.h"
#include "verlet_body.h"

#define VERLET_MAX_DAMPING 1e6
#define VERLET_MAX_ACCELERATION 1e6

// A pin as a script sees it: attached to an object, whichever body that object belongs to at the time.
typedef struct VerletPin {
  int particle;
  ObjectId object; // none for the world
  Vec2 anchor;
} VerletPin;

typedef ARRAY(VerletPin) VerletPins;

// The arrays whose items refer to particles.
enum { REFS_LINKS, REFS_PHYSICS_PINS, REFS_PINS, REFS_DRAGS, REF_ARRAY_COUNT };

struct VerletComponent {
  Component base;
  double radius, friction, damping, gravity_scale, link_damping, order;
  double mass;                   // of the whole, or of each particle: see VerletHooks
  double stiffness, break_force; // NaN: rigid, unbreakable
  Vec2 acceleration;
  Color color;
  const char *layer;
  StringList ignore;
  bool self_collision, solid_links;
  PointList described_pins;

  VerletId body; // from when it is first built until it is released
  LINK(VerletComponent) peer;
  ARRAY(ParticleAttributes) traits; // one for each particle
  VerletPins pins;
  VerletPins drags;   // for the next step only
  bool has_lifetimes; // some particle has had a lifetime
  int built_count;    // how many particles share `mass`
  int ring;           // see VerletSettings
  double area;
  Vec2 placed; // where its object was when it was last built or moved

  // See verlet_removal.c.
  Adjacency adjacency[REF_ARRAY_COUNT];
  int scanned_removals; // resetting this to 0 marks the adjacency lists as out of date
};

typedef struct VerletFamilyState {
  LIST(VerletComponent) components; // in the order in which they were last built
} VerletFamilyState;

static inline VerletFamilyState *verlet_family_state(const Scene *scene) { return FAMILY_STATE(scene, verlet); }

typedef struct VerletHooks {
  ComponentHooks base;
  bool mass_is_total;
  // Adds the described particles, links and pins to an empty body. It may be NULL.
  void (*build)(Scene *scene, VerletComponent *verlet);
  // Only an emitter has this. It says whether its particles stay behind when its object moves.
  bool (*lets_go)(const VerletComponent *verlet);
  void (*configure)(const VerletComponent *verlet, VerletSettings *settings); // may be NULL
  void (*before_step)(Scene *scene, VerletComponent *verlet, double dt);      // may be NULL
  void (*draw)(const Scene *scene, const VerletComponent *verlet, DrawList *list);
  // May be NULL. It runs after a pin has been handed over from that object.
  void (*pin_moved)(VerletComponent *verlet, ObjectId from, const VerletPin *pin);
} VerletHooks;

static inline const VerletHooks *verlet_hooks(const VerletComponent *verlet) {
  return (const VerletHooks *)verlet->base.type->hooks;
}

static inline bool verlet_lets_go(const VerletComponent *verlet) {
  return verlet_hooks(verlet)->lets_go && verlet_hooks(verlet)->lets_go(verlet);
}

// verlet_component.c: the hooks, and what follows an edit
const char *verlet_check(const Scene *scene, const Component *component);
void verlet_sync(Scene *scene, Component *component);
void verlet_finish(Scene *scene, Component *component);
void verlet_release(Scene *scene, Component *component);
void verlet_mirror(Scene *scene, Component *component, const Reflection *reflection);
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
// The area that a particle stands for: its disc, or its share of a liquid or of what a ring encloses.
double verlet_particle_area(const VerletComponent *verlet, const Particle *particle);
// Gives a link the component's stiffness, damping and break force.
void verlet_configure_link(const VerletComponent *verlet, ParticleLink *link);
// These are for `build`. A point is in the space of the component's object.
void verlet_place(Scene *scene, VerletComponent *verlet, Vec2 point);
void verlet_join(Scene *scene, VerletComponent *verlet, int a, int b, ParticleLinkKind kind);

// Moves every pin that is on an object to the successor at the pin. A component of that object goes with its first.
void verlets_hand_over(Scene *scene, const Object *from, Successor *successor, void *context);

// verlet_removal.c
void verlet_remove_link(Scene *scene, VerletComponent *verlet, int link);
// `pins` is the component's `pins` or `drags`.
void verlet_remove_pin(VerletComponent *verlet, VerletPins *pins, int particle);
// Frees the adjacency lists. Call it whenever links or pins change in a way that this file does not see, as in a step.
void verlet_forget_adjacency(Scene *scene, VerletComponent *verlet);

// verlet_step.c
void verlets_before_step(Scene *scene, double dt);
typedef ARRAY(PredictedPins) ChangedPins;
// Lists the pins that the next step will have, apart from drags, where they differ from the last one's. The list and
// each of its items are on the heap.
void verlets_list_changed_pins(const Scene *scene, ChangedPins *changed);

// verlet_draw.c
void verlets_draw(const Scene *scene, Presenter *presenter, DrawList *list);
// Draws particles as discs and links as lines. Solid links are drawn at their real thickness.
void verlet_draw_wireframe(const Scene *scene, const VerletComponent *verlet, DrawList *list);
// Starts a frame in world coordinates that is interpolated along the body's mean velocity.
void verlet_begin_body_frame(const Scene *scene, VerletParts parts, DrawList *list);
void verlet_draw_link(VerletParts parts, const ParticleLink *link, DrawList *list, Color color, float width);

static inline Color verlet_dimmed(Color color, float light) {
  return (Color){color.r * light, color.g * light, color.b * light, color.a};
}

#define VERLET_HOOKS(Type, checker)                                                                                    \
  {                                                                                                                    \
    .size = sizeof(Type), .check = (checker), .sync = verlet_sync, .finish = verlet_finish, .mirror = verlet_mirror,   \
    .release = verlet_release                                                                                          \
  }

#define VERLET_FIELD(name, applier) .field = offsetof(VerletComponent, name), .apply = (applier)
#define VERLET_SIZED .min = PHYSICS_MIN_SIZE, .max = PHYSICS_MAX_SIZE
#define VERLET_NEARBY .min = -PHYSICS_MAX_SIZE, .max = PHYSICS_MAX_SIZE

// clang-format off
#define VERLET_PROPERTIES(collides_with_itself) VERLET_PROPERTIES_WITH(collides_with_itself, 0.6, 0.1)
#define VERLET_PROPERTIES_WITH(collides_with_itself, usual_friction, usual_damping)                                    \
  {"friction", PROPERTY_NUMBER, .initial = {.number = (usual_friction)}, .min = 0, .max = COLLIDER_MAX_FRICTION,       \
   VERLET_FIELD(friction, verlet_configure)},                                                                          \
  {"damping", PROPERTY_NUMBER, .initial = {.number = (usual_damping)}, .min = 0, .max = VERLET_MAX_DAMPING,            \
   VERLET_FIELD(damping, verlet_configure)},                                                                           \
  {"gravityScale", PROPERTY_NUMBER, .initial = {.number = 1}, .min = -VERLET_MAX_ACCELERATION,                         \
   .max = VERLET_MAX_ACCELERATION, VERLET_FIELD(gravity_scale, verlet_configure)},                                     \
  {"acceleration", PROPERTY_VECTOR, PROPERTY_HANDED, .initial = {.vector = {0, 0}}, .min = -VERLET_MAX_ACCELERATION,   \
   .max = VERLET_MAX_ACCELERATION, VERLET_FIELD(acceleration, verlet_configure)},                                      \
  {"layer", PROPERTY_STRING, .initial = {.string = "default"}, VERLET_FIELD(layer, verlet_configure)},                 \
  {"ignore", PROPERTY_STRINGS, .initial = {.strings = {NULL, 0}}, VERLET_FIELD(ignore, verlet_configure)},             \
  {"selfCollision", PROPERTY_BOOLEAN, .initial = {.boolean = (collides_with_itself)},                                  \
   VERLET_FIELD(self_collision, verlet_configure)},                                                                    \
  {"order", PROPERTY_INTEGER, .initial = {.number = 0}, .min = -MAX_ORDER, .max = MAX_ORDER,                           \
   VERLET_FIELD(order, NULL)},                                                                                         \
  {"particleCount", PROPERTY_INTEGER, PROPERTY_READ_ONLY, .get = verlet_get_particle_count},                           \
  {"linkCount", PROPERTY_INTEGER, PROPERTY_READ_ONLY, .get = verlet_get_link_count},                                   \
  {"center", PROPERTY_VECTOR, PROPERTY_READ_ONLY | PROPERTY_OPTIONAL, .get = verlet_get_center}

// For the types that are built from their description. After the name of the mass come the default colour's channels.
#define VERLET_BUILT_PROPERTIES(solid, mass_name, ...)                                                                 \
  {mass_name, PROPERTY_NUMBER, .initial = {.number = 1}, .min = PHYSICS_MIN_MASS, .max = PHYSICS_MAX_MASS,             \
   VERLET_FIELD(mass, verlet_apply_mass)},                                                                             \
  {"radius", PROPERTY_NUMBER, .initial = {.number = 0.05}, VERLET_SIZED, VERLET_FIELD(radius, verlet_apply_radius)},   \
  {"color", PROPERTY_COLOR, .initial = {.color = {__VA_ARGS__, 1}}, VERLET_FIELD(color, verlet_apply_color)},          \
  {"pins", PROPERTY_POINTS, .initial = {.points = {NULL, 0}}, VERLET_NEARBY,                                           \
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
