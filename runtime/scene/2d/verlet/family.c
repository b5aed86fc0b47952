// The 2D Verlet types that have a 3D twin, and the family of them all.
#include "verlet/cloth.h"
#include "verlet/described_body.h"
#include "verlet/emitter.h"
#include "verlet/rope.h"
#include "verlet2.h"

static const char *check_direction(Value value) { return vec2_length(value.vector) > 0 ? NULL : "it cannot be zero"; }

static const Property body[] = {DESCRIBED_BODY_PROPERTIES(PROPERTY_VECTOR, PROPERTY_POINTS), VERLET_ORDER};
static const Property rope[] = {ROPE_PROPERTIES(PROPERTY_VECTOR, PROPERTY_POINTS, 0, check_direction), VERLET_ORDER};
static const Property cloth[] = {CLOTH_PROPERTIES(PROPERTY_VECTOR, PROPERTY_POINTS), VERLET_ORDER};
static const Property particles[] = {PARTICLES_PROPERTIES(PROPERTY_VECTOR), VERLET_ORDER};

static const VerletHooks body_hooks = {VERLET_HOOKS(DescribedBody, described_body_check), .draw = verlet_draw_wireframe,
                                       .build = described_body_build};
static const VerletHooks rope_hooks = {VERLET_HOOKS(Rope, verlet_check), .draw = verlet_draw_wireframe,
                                       .mass_is_total = true, .build = rope_build, .pin_moved = rope_follow_pin};
static const VerletHooks cloth_hooks = {VERLET_HOOKS(Cloth, verlet_check), .draw = verlet_draw_cloth,
                                        .mass_is_total = true, .build = cloth_build};
static const VerletHooks particles_hooks = {VERLET_HOOKS(Emitter, verlet_check), .draw = verlet_draw_wireframe,
                                            .before_step = emitter_emit_at_rate, .lets_go = emitter_always_lets_go};

const ComponentType verlet_body_type = {
    .name = "VerletBody2D", .properties = TABLE_OF(body), .hooks = &body_hooks.base};
const ComponentType rope_type = {
    .name = "Rope2D", .base_type = &verlet_body_type, .properties = TABLE_OF(rope), .hooks = &rope_hooks.base};
const ComponentType cloth_type = {
    .name = "Cloth2D", .base_type = &verlet_body_type, .properties = TABLE_OF(cloth), .hooks = &cloth_hooks.base};
const ComponentType particles_type = {.name = "Particles2D",
                                      .base_type = &verlet_body_type,
                                      .properties = TABLE_OF(particles),
                                      .hooks = &particles_hooks.base};

static void before_step(Scene *scene, double dt) { verlets_before_step(scene, false, dt); }

const ComponentFamily family_verlet = {
    .types = FAMILY_TYPES(&verlet_body_type, &rope_type, &cloth_type, &soft_body_type, &particles_type, &fluid_type),
    .state_size = sizeof(VerletFamilyState),
    .before_step = before_step,
    .draw = verlets_draw,
};
