// Hands the 3D world's collision and trigger events on to scripts.
#include "collider.h"
#include "rigidbody3.h"

static ComponentId last_body(const Component *collider) { return ((const Collider3Component *)collider)->rigidbody; }
static int reports_of(const Object *object) { return transform3_of(object)->reports; }

static const Object *body_object(const Object *object) {
  return transform3_of(object)->attached_body ? transform3_of(object)->attached_body->base.object : NULL;
}

const EventSource collider3_events = {last_body, body_object, reports_of, NULL};

typedef struct HitRelay {
  const Scene *scene;
  HitVisitor *visit;
  void *context;
} HitRelay;

static void relay_touch(void *context, const Touch3 *touch) {
  const HitRelay *relay = context;
  events_visit(relay->scene, &collider3_events, touch, relay->visit, relay->context);
}

void rigidbody3_visit_hits(const Scene *scene, ComponentId id, HitVisitor *visit, void *context) {
  BodyId body = rigidbody3_body(scene, id);
  if (!id_is_none(body))
    physics3_body_visit_touches(world3_of(scene), body, relay_touch, &(HitRelay){scene, visit, context});
}

static void decide(Scene *scene, const ScriptHost *host) {
  for (Touch3 touch; world3_of(scene) && physics3_world_next_pending_touch(world3_of(scene), &touch);) {
    TouchRule rule = events_decide(scene, host, &collider3_events, &touch);
    physics3_world_rule_touch(world3_of(scene), &rule);
  }
}

static void deliver(Scene *scene, const ScriptHost *host) {
  for (Touch3 touch; world3_of(scene) && physics3_world_next_touch(world3_of(scene), &touch);)
    events_deliver(scene, host, &collider3_events, &touch);
}

// The events of its own colliders reach an object, and so do those of its body's.
static void listen(Scene *scene, Object *top, int reports) {
  if (!top->is_3d || !(reports & ~transform3_of(top)->reports)) return;
  transform3_of(top)->reports |= (uint8_t)reports;
  for (Object *object = top; object;) {
    bool is_heard = object == top || body_object(object) == top;
    list_each (component, object->components, sibling)
      if (is_heard && is_collider3(component)) collider3_update_reports(scene, (Collider3Component *)component);
    object = is_heard ? subtree_next(top, object) : subtree_skip(top, object);
  }
}

const ComponentFamily family_colliders3 = {
    .types =
        FAMILY_TYPES(&collider3_base_type, &box3_collider_type, &sphere_collider_type, &capsule3_collider_type,
                     &cylinder_collider_type, &convex_collider_type, &mesh_collider_type, &height_field_collider_type),
    .listen = listen,
    .prepare_retry = decide,
    .deliver_events = deliver,
};
