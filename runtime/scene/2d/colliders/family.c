// Registers the colliders with the scene.
#include "collider_draw.h"
#include "collision_events.h"

const ComponentFamily family_colliders = {
    .types = FAMILY_TYPES(&collider_base_type, &box_collider_type, &circle_collider_type, &capsule_collider_type,
                          &polygon_collider_type, &edge_collider_type),
    .state_size = sizeof(ColliderFamilyState),
    .listen = colliders_listen,
    .prepare_retry = collision_events_decide,
    .deliver_events = collision_events_deliver,
    .draw_default = colliders_draw_default,
};
