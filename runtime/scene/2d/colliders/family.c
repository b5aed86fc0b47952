// Registers the colliders with the scene.
#include "collider_draw.h"
#include "collision_events.h"

static void destroy(Scene *scene) {
  layers_free(scene);
  array_free(scene->arena, collider_family_state(scene)->listeners);
  array_free(scene->arena, collider_family_state(scene)->pending_exits);
}

const ComponentFamily family_colliders = {
    .types = FAMILY_TYPES(&collider_base_type, &box_collider_type, &circle_collider_type, &capsule_collider_type,
                          &polygon_collider_type, &edge_collider_type),
    .state_size = sizeof(ColliderFamilyState),
    .clear = layers_free,
    .destroy = destroy,
    .prepare_retry = collision_events_decide,
    .deliver_events = collision_events_deliver,
    .component_destroyed = collision_events_flush_exits,
    .draw_default = colliders_draw_default,
};
