#include "collision_events.h"

#include "2d/rigidbody/rigidbody_state.h"
#include "collider.h"

static ComponentId last_body(const Component *collider) { return ((const ColliderComponent *)collider)->rigidbody; }
static int reports_of(const Object *object) { return transform_of(object)->reports; }
static void count_exit_references(Component *collider, int change) {
  ((ColliderComponent *)collider)->exit_references += change;
}

static const Object *body_object(const Object *object) {
  return transform_of(object)->attached_body ? transform_of(object)->attached_body->base.object : NULL;
}

const EventSource collider_events = {last_body, body_object, reports_of, count_exit_references};

static Touch3 in_space(const Touch *touch) {
  return (Touch3){touch->phase,
                  touch->is_trigger,
                  touch->user_a,
                  touch->user_b,
                  vec3_in_plane(touch->point),
                  vec3_in_plane(touch->normal),
                  vec3_in_plane(touch->relative_velocity),
                  touch->speed,
                  touch->impulse};
}

typedef struct HitRelay {
  const Scene *scene;
  HitVisitor *visit;
  void *context;
} HitRelay;

static void relay_touch(void *context, const Touch *touch) {
  const HitRelay *relay = context;
  Touch3 event = in_space(touch);
  events_visit(relay->scene, &collider_events, &event, relay->visit, relay->context);
}

void rigidbody_visit_hits(const Scene *scene, ComponentId id, HitVisitor *visit, void *context) {
  BodyId body = rigidbody_body(scene, id);
  if (!id_is_none(body))
    physics_body_visit_touches(world_of(scene), body, relay_touch, &(HitRelay){scene, visit, context});
}

void collision_events_decide(Scene *scene, const ScriptHost *host) {
  for (Touch touch; physics_world_next_pending_touch(world_of(scene), &touch);) {
    Touch3 event = in_space(&touch);
    TouchRule rule = events_decide(scene, host, &collider_events, &event);
    physics_world_rule_touch(world_of(scene), &rule);
  }
}

bool collision_events_next(Scene *scene, Touch3 *event) {
  Touch touch;
  if (!physics_world_next_touch(world_of(scene), &touch)) return false;
  *event = in_space(&touch);
  return true;
}

void collision_events_deliver(Scene *scene, const ScriptHost *host) {
  for (Touch3 event; collision_events_next(scene, &event);) events_deliver(scene, host, &collider_events, &event);
}

// Visits the colliders whose events reach `top`: its own, and those of its body.
static void update_colliders(Scene *scene, Object *top) {
  const Transform2D *transform = transform_of(top);
  Object *object = top;
  while (object) {
    bool receives =
        object == top || (transform->rigidbody && transform_of(object)->attached_body == transform->rigidbody);
    list_each (component, object->components, sibling) {
      if (receives && is_collider(component)) collider_update_reports(scene, (ColliderComponent *)component);
    }
    object = receives && transform->rigidbody ? subtree_next(top, object) : subtree_skip(top, object);
  }
}

void colliders_listen(Scene *scene, Object *object, int reports) {
  if (object->is_3d || !(reports & ~transform_of(object)->reports)) return;
  transform_of(object)->reports |= (uint8_t)reports;
  update_colliders(scene, object);
}
