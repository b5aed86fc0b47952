#include "events.h"

// `side` is 0 if `own` is the touch's a, and 1 if it is its b.
static Hit hit_seen_by(const Scene *scene, const EventSource *source, const Touch3 *touch, int side,
                       const Component *own, const Component *other) {
  Vec3 zero = {0, 0, 0};
  ComponentId body = source->last_body(other);
  return (Hit){
      .phase = touch->phase,
      .is_trigger = touch->is_trigger,
      .is_3d = own->object->is_3d,
      .other = other->object->id,
      .collider = other->id,
      .body = component_exists(scene, body) ? body : NO_COMPONENT,
      .own_collider = own->id,
      .point = touch->point,
      // Subtracting, unlike negating, makes no negative zero.
      .normal = side == 0 ? vec3_sub(zero, touch->normal) : touch->normal,
      .relative_velocity = side == 0 ? touch->relative_velocity : vec3_sub(zero, touch->relative_velocity),
      .speed = touch->speed,
      .impulse = touch->impulse,
  };
}

static Component *collider_of(const Scene *scene, uint64_t user) {
  return component_lookup(scene, id_unpack(ComponentId, user));
}

void events_visit(const Scene *scene, const EventSource *source, const Touch3 *touch, HitVisitor *visit,
                  void *context) {
  const Component *other = collider_of(scene, touch->user_b);
  if (!other) return;
  Hit hit = hit_seen_by(scene, source, touch, 0, collider_of(scene, touch->user_a), other);
  visit(context, &hit);
}

static void deliver_pending_exit(Scene *scene, const ScriptHost *host, PendingExit *pending, const Touch3 *touch,
                                 int side) {
  const Component *own = component_lookup(scene, pending->entered[0]);
  const Component *other = component_lookup(scene, pending->entered[1]);
  ComponentId script = pending->script->base.id;
  const EventSource *source = pending->source;
  bool touch_goes_on = pending->next_in_ring != pending;
  pending_exit_remove(scene, pending);
  if (touch_goes_on || !own || !other) return;
  Hit hit = hit_seen_by(scene, source, touch, side, own, other);
  host->deliver_hit(host->context, script, &hit);
}

static void deliver_exit(Scene *scene, const ScriptHost *host, const Touch3 *touch, ComponentId a, ComponentId b) {
  for (PendingExit *pending = pending_exit_find(scene, a, b); pending; pending = pending_exit_find(scene, a, b)) {
    deliver_pending_exit(scene, host, pending, touch, id_equal(pending->own_collider, a) ? 0 : 1);
  }
}

// A destroyed script gets its exits for the pairs that are still touching.
static void flush_exits(Scene *scene, const ScriptHost *host, Component *destroyed) {
  if (!is_script(destroyed)) return;
  const Script *script = (const Script *)destroyed;
  for (PendingExit *pending = script->pending_exits.first; pending; pending = script->pending_exits.first) {
    deliver_pending_exit(scene, host, pending, &(Touch3){.phase = TOUCH_EXIT, .is_trigger = pending->is_trigger}, 0);
  }
}

static void gather_on(Scene *scene, const EventSource *source, const Object *object, const Touch3 *touch,
                      Component *const pair[2], int side, int wanted) {
  if (!(source->reports(object) & wanted)) return;
  list_each (component, object->components, sibling) {
    if (!is_script(component) || !component->running) continue;
    Script *script = (Script *)component;
    int listens = touch->is_trigger ? script->trigger_reports : script->collision_reports;
    if (listens & wanted) array_push(scene->arena, event_family_state(scene)->listeners, {component, side});
    if (wanted == REPORT_ENTER && listens & REPORT_EXIT) {
      pending_exit_add(scene, source, script, pair[side]->id, pair[1 - side]->id, touch->is_trigger);
    }
  }
}

// The listeners are all gathered before any is called, so that one side's callback cannot stop the other side from
// receiving its enter event. `wanted` is a REPORT_ flag.
static void gather_listeners(Scene *scene, const EventSource *source, const Touch3 *touch, Component *const pair[2],
                             int wanted, Hit hits[2]) {
  event_family_state(scene)->listeners.count = 0;
  for (int side = 0; side < 2; side++) {
    const Object *object = pair[side]->object;
    hits[side] = hit_seen_by(scene, source, touch, side, pair[side], pair[1 - side]);
    gather_on(scene, source, object, touch, pair, side, wanted);
    const Object *body = source->body_object(object);
    if (body && body != object) gather_on(scene, source, body, touch, pair, side, wanted);
  }
}

static void deliver_enter_or_stay(Scene *scene, const ScriptHost *host, const EventSource *source, const Touch3 *touch,
                                  Component *const pair[2]) {
  Hit hits[2];
  gather_listeners(scene, source, touch, pair, touch->phase == TOUCH_ENTER ? REPORT_ENTER : REPORT_STAY, hits);
  array_each (listener, event_family_state(scene)->listeners) {
    if (touch->phase == TOUCH_ENTER || listener->script->running) {
      host->deliver_hit(host->context, listener->script->id, &hits[listener->side]);
    }
  }
}

// One refusal is enough, and of two values for one key the later wins.
TouchRule events_decide(Scene *scene, const ScriptHost *host, const EventSource *source, const Touch3 *touch) {
  Component *const pair[2] = {collider_of(scene, touch->user_a), collider_of(scene, touch->user_b)};
  Hit hits[2];
  gather_listeners(scene, source, touch, pair, REPORT_PRE_SOLVE, hits);
  TouchRule rule = physics_touch_rule_defaults();
  array_each (listener, event_family_state(scene)->listeners) {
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

void events_deliver(Scene *scene, const ScriptHost *host, const EventSource *source, const Touch3 *touch) {
  Component *const pair[2] = {collider_of(scene, touch->user_a), collider_of(scene, touch->user_b)};
  if (!pair[0] || !pair[1]) return; // released, or one of the world's walls
  if (touch->phase == TOUCH_EXIT) {
    deliver_exit(scene, host, touch, pair[0]->id, pair[1]->id);
  } else if (pair[0]->running && pair[1]->running) {
    // If either is not running, an earlier callback removed it. So a coin that two bodies hit is collected only once.
    deliver_enter_or_stay(scene, host, source, touch, pair);
  }
}

void events_deliver_break(Scene *scene, const ScriptHost *host, const Component *joint, const Object *other) {
  EventFamilyState *state = event_family_state(scene);
  state->listeners.count = 0;
  for (int side = 0; side < 2; side++) {
    list_each (component, (side ? other : joint->object)->components, sibling)
      if (is_script(component)) array_push(scene->arena, state->listeners, {component, side});
  }
  array_each (listener, state->listeners)
    if (listener->script->running) host->joint_broke(host->context, listener->script->id, joint->id);
  component_destroy(scene, joint->id);
}

void script_listen(Scene *scene, ComponentId id, int collisions, int triggers) {
  Script *script = script_at(scene, id);
  script->collision_reports = collisions;
  script->trigger_reports = triggers;
  int reports = collisions | triggers;
  // A pending exit is recorded at the enter, so a script that listens to exits needs enter reports too.
  if (reports)
    FAMILIES_CALL(scene, listen, scene, script->base.object, reports | (reports & REPORT_EXIT ? REPORT_ENTER : 0));
}

static void destroy(Scene *scene) {
  array_free(scene->arena, event_family_state(scene)->listeners);
  array_free(scene->arena, event_family_state(scene)->pending_exits);
}

const ComponentFamily family_events = {
    .state_size = sizeof(EventFamilyState), .destroy = destroy, .component_destroyed = flush_exits};
