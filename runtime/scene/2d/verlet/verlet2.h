// What only 2D Verlet components have.
#pragma once

#include "2d/colliders/collider.h"
#include "2d/presenter/presenter.h"
#include "physics_prediction.h"
#include "verlet/verlet_state.h"

// space.c
extern const VerletSpace verlet_space2;
typedef ARRAY(PredictedPins) ChangedPins;
// Lists the pins that the next step will have, apart from drags, where they differ from the last one's. The list and
// each of its items are on the heap.
void verlets_list_changed_pins(const Scene *scene, ChangedPins *changed);

// editing.c
void verlet_mirror(Scene *scene, Component *component, const Reflection *reflection);
// The area that a particle stands for: its disc, or its share of a liquid or of what a ring encloses.
double verlet_particle_area(const VerletComponent *verlet, const Particle *particle);

// Moves every pin that is on an object to the successor at the pin. A component of that object goes with its first.
void verlets_hand_over(Scene *scene, const Object *from, Successor *successor, void *context);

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

// cloth_draw.c
void verlet_draw_cloth(const Scene *scene, const VerletComponent *verlet, DrawList *list);

#define VERLET_HOOKS(Type, checker) {VERLET_BASE_HOOKS(Type, checker), .mirror = verlet_mirror}, .space = &verlet_space2
#define VERLET_ORDER                                                                                                   \
  {                                                                                                                    \
    "order", PROPERTY_INTEGER, .initial = {.number = 0}, .min = -MAX_ORDER, .max = MAX_ORDER,                          \
                               VERLET_FIELD(order, NULL)                                                               \
  }
