// The 3D Verlet types.
#include "verlet/cloth.h"
#include "verlet/described_body.h"
#include "verlet/emitter.h"
#include "verlet/rope.h"
#include "verlet3.h"

static const char *check_direction(Value value) { return vec3_length(value.vector3) > 0 ? NULL : "it cannot be zero"; }

static const Property body[] = {DESCRIBED_BODY_PROPERTIES(PROPERTY_VECTOR3, PROPERTY_POINTS3)};
static const Property rope[] = {ROPE_PROPERTIES(PROPERTY_VECTOR3, PROPERTY_POINTS3, PROPERTY_OF_3D, check_direction)};
static const Property cloth[] = {CLOTH_PROPERTIES(PROPERTY_VECTOR3, PROPERTY_POINTS3)};
static const Property particles[] = {PARTICLES_PROPERTIES(PROPERTY_VECTOR3)};

static const VerletHooks body_hooks = {VERLET3_HOOKS(DescribedBody, described_body_check, verlet3_draw_wireframe),
                                       .build = described_body_build};
static const VerletHooks rope_hooks = {VERLET3_HOOKS(Rope, verlet_check, verlet3_draw_wireframe), .mass_is_total = true,
                                       .build = rope_build};
static const VerletHooks cloth_hooks = {VERLET3_HOOKS(Cloth, verlet_check, verlet3_draw_cloth), .mass_is_total = true,
                                        .build = cloth_build};
static const VerletHooks particles_hooks = {VERLET3_HOOKS(Emitter, verlet_check, verlet3_draw_wireframe),
                                            .before_step = emitter_emit_at_rate, .lets_go = emitter_always_lets_go};

const ComponentType verlet_body3_type = {
    .name = "VerletBody3D", .properties = TABLE_OF(body), .hooks = &body_hooks.base, .space = SPACE_3D};
const ComponentType rope3_type = {.name = "Rope3D",
                                  .base_type = &verlet_body3_type,
                                  .properties = TABLE_OF(rope),
                                  .hooks = &rope_hooks.base,
                                  .space = SPACE_3D};
const ComponentType cloth3_type = {.name = "Cloth3D",
                                   .base_type = &verlet_body3_type,
                                   .properties = TABLE_OF(cloth),
                                   .hooks = &cloth_hooks.base,
                                   .space = SPACE_3D};
const ComponentType particles3_type = {.name = "Particles3D",
                                       .base_type = &verlet_body3_type,
                                       .properties = TABLE_OF(particles),
                                       .hooks = &particles_hooks.base,
                                       .space = SPACE_3D};

static void before_step(Scene *scene, double dt) { verlets_before_step(scene, true, dt); }

const ComponentFamily family_verlet3 = {
    .types = FAMILY_TYPES(&verlet_body3_type, &rope3_type, &cloth3_type, &particles3_type),
    .state_size = sizeof(VerletFamilyState),
    .steps_in_3d = true,
    .before_step = before_step,
};
