#include "collision_events.h"

#include "2d/rigidbody/rigidbody_state.h"
#include "collider.h"

// `side` is 0 if `own` is the touch's a, and 1 if it is its b.
static Hit hit_seen_by(const Scene *scene, const Touch *touch, int side, const ColliderComponent *own,
                       const ColliderComponent *other) {
  Vec2 zero = {0, 0};
  return (Hit){
      .phase = touch->phase,
      .is_trigger = touch->is_trigger,
      .other = other->base.object->id,
      .collider = other->base.id,
      .body = component_exists(scene, other->rigidbody) ? other->rigidbody : NO_COMPONENT,
      .own_collider = own->base.id,
      .point = touch->point,
      // Subtracting, unlike negating, makes no negative zero.
      .normal = side == 0 ? vec2_sub(zero, touch->normal) : touch->normal,
      .relative_velocity = side == 0 ? touch->relative_velocity : vec2_sub(zero, touch->relative_velocity),
      .speed = touch->speed,
      .impulse = touch->impulse,
  };
}

typedef struct HitRelay {
  const Scene *scene;
  HitVisitor *visit;
  void *context;
} HitRelay;

static void relay_touch(void *context, const Touch *touch) {
  const HitRelay *relay = context;
  const ColliderComponent *other = collider_of_user(relay->scene, touch->user_b);
  if (!other) return;
  Hit hit = hit_seen_by(relay->scene, touch, 0, collider_of_user(relay->scene, touch->user_a), other);
  relay->visit(relay->context, &hit);
}

void rigidbody_visit_hits(const Scene *scene, ComponentId id, HitVisitor *visit, void *context) {
  BodyId body = rigidbody_body(scene, id);
  if (!id_is_none(body))
    physics_body_visit_touches(world_of(scene), body, relay_touch, &(HitRelay){scene, visit, context});
}

static void deliver_pending_exit(Scene *scene, const ScriptHost *host, PendingExit *pending, const Touch *touch,
                                 int side) {
  const ColliderComponent *own = (const ColliderComponent *)component_lookup(scene, pending->entered[0]);
  const ColliderComponent *other = (const ColliderComponent *)component_lookup(scene, pending->entered[1]);
  ComponentId script = pending->script->base.id;
  bool touch_goes_on = pending->next_in_ring != pending;
  pending_exit_remove(scene, pending);
  if (touch_goes_on || !own || !other) return;
  Hit hit = hit_seen_by(scene, touch, side, own, other);
  host->deliver_hit(host->context, script, &hit);
}

static void deliver_exit(Scene *scene, const ScriptHost *host, const Touch *touch, ComponentId a, ComponentId b) {
  for (PendingExit *pending = pending_exit_find(scene, a, b); pending; pending = pending_exit_find(scene, a, b)) {
    deliver_pending_exit(scene, host, pending, touch, id_equal(pending->own_collider, a) ? 0 : 1);
  }
}

void collision_events_flush_exits(Scene *scene, const ScriptHost *host, Component *destroyed) {
  if (!is_script(destroyed)) return;
  const Script *script = (const Script *)destroyed;
  for (PendingExit *pending = script->pending_exits.first; pending; pending = script->pending_exits.first) {
    deliver_pending_exit(scene, host, pending, &(Touch){.phase = TOUCH_EXIT, .is_trigger = pending->is_trigger}, 0);
  }
}

static void gather_on(Scene *scene, const Object *object, const Touch *touch, ColliderComponent *const pair[2],
                      int side, int wanted) {
  if (!(transform_of(object)->reports & wanted)) return;
  list_each (component, object->components, sibling) {
    if (!is_script(component) || !component->running) continue;
    Script *script = (Script *)component;
    int listens = touch->is_trigger ? script->trigger_reports : script->collision_reports;
    if (listens & wanted) array_push(scene->arena, collider_family_state(scene)->listeners, {component, side});
    if (wanted == REPORT_ENTER && listens & REPORT_EXIT) {
      pending_exit_add(scene, script, pair[side]->base.id, pair[1 - side]->base.id, touch->is_trigger);
    }
  }
}

// The listeners are all gathered before any is called, so that one side's callback cannot stop the other side from
// receiving its enter event. `wanted` is a REPORT_ flag.
static void gather_listeners(Scene *scene, const Touch *touch, ColliderComponent *const pair[2], int wanted,
                             Hit hits[2]) {
  collider_family_state(scene)->listeners.count = 0;
  for (int side = 0; side < 2; side++) {
    const Object *object = pair[side]->base.object;
    hits[side] = hit_seen_by(scene, touch, side, pair[side], pair[1 - side]);
    gather_on(scene, object, touch, pair, side, wanted);
    if (transform_of(object)->attached_body && transform_of(object)->attached_body != transform_of(object)->rigidbody) {
      gather_on(scene, transform_of(object)->attached_body->base.object, touch, pair, side, wanted);
    }
  }
}

static void deliver_enter_or_stay(Scene *scene, const ScriptHost *host, const Touch *touch,
                                  ColliderComponent *const pair[2]) {
  Hit hits[2];
  gather_listeners(scene, touch, pair, touch->phase == TOUCH_ENTER ? REPORT_ENTER : REPORT_STAY, hits);
  array_each (listener, collider_family_state(scene)->listeners) {
    if (touch->phase == TOUCH_ENTER || listener->script->running) {
      host->deliver_hit(host->context, listener->script->id, &hits[listener->side]);
    }
  }
}

// One refusal is enough, and of two values for one key the later wins.
static TouchRule ask_listeners(Scene *scene, const ScriptHost *host, const Touch *touch,
                               ColliderComponent *const pair[2]) {
  Hit hits[2];
  gather_listeners(scene, touch, pair, REPORT_PRE_SOLVE, hits);
  TouchRule rule = physics_touch_rule_defaults();
  array_each (listener, collider_family_state(scene)->listeners) {
    if (!listener->script->running) continue;
    double *surface_speed = &rule.surface_speed[listener->side];
    HitRule own = {rule.passes, rule.friction, rule.restitution, *surface_speed};
    host->decide_hit(host->context, listener->script->id, &hits[listener->side], &own);
    rule.passes = own.passes;
    rule.friction = own.friction;
    rule.restitution = own.restitution;
    *surface_speed = own.surface_speed;
  }
  return rule;
}

void collision_events_decide(Scene *scene, const ScriptHost *host) {
  for (Touch touch; physics_world_next_pending_touch(world_of(scene), &touch);) {
    ColliderComponent *const pair[2] = {collider_of_user(scene, touch.user_a), collider_of_user(scene, touch.user_b)};
    TouchRule rule = ask_listeners(scene, host, &touch, pair);
    physics_world_rule_touch(world_of(scene), &rule);
  }
}

void collision_event_deliver(Scene *scene, const ScriptHost *host, const Touch *touch) {
  ColliderComponent *const pair[2] = {collider_of_user(scene, touch->user_a), collider_of_user(scene, touch->user_b)};
  if (!pair[0] || !pair[1]) return; // released, or one of the world's walls
  if (touch->phase == TOUCH_EXIT) {
    deliver_exit(scene, host, touch, pair[0]->base.id, pair[1]->base.id);
  } else if (pair[0]->base.running && pair[1]->base.running) {
    // If either is not running, an earlier callback removed it. So a coin that two bodies hit is collected only once.
    deliver_enter_or_stay(scene, host, touch, pair);
  }
}

void collision_events_deliver(Scene *scene, const ScriptHost *host) {
  for (Touch touch; physics_world_next_touch(world_of(scene), &touch);) collision_event_deliver(scene, host, &touch);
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

void script_listen(Scene *scene, ComponentId id, int collisions, int triggers) {
  Script *script = script_at(scene, id);
  Object *object = script->base.object;
  script->collision_reports = collisions;
  script->trigger_reports = triggers;
  int reports = collisions | triggers;
  // A pending exit is recorded at the enter, so a script that listens to exits needs enter reports too.
  int needed = transform_of(object)->reports | reports | (reports & REPORT_EXIT ? REPORT_ENTER : 0);
  if (needed == transform_of(object)->reports) return;
  transform_of(object)->reports = (uint8_t)needed;
  update_colliders(scene, object);
}
