// Keeps a collider in the physics world, attached to the body that it belongs to.
#include "collider.h"

#include "2d/camera/camera.h"
#include "2d/presenter/renderer_index.h"
#include "2d/rigidbody/rigidbody_state.h"
#include "2d/transform/transform.h"

// A tolerance, so that a size exactly at the limit is still accepted after the rounding of a rotation.
#define SIZE_SLACK 1e-9

static bool in_world(const ColliderComponent *collider) { return !id_is_none(collider->handle); }

ColliderComponent *collider_of_user(const Scene *scene, uint64_t user) {
  return (ColliderComponent *)component_of_user(scene, user);
}

Affine collider_offset_in(const ColliderComponent *collider, Affine transform) {
  transform.origin = affine_point(transform, collider->settings->offset);
  return transform;
}

static Bounds collider_world_bounds(const Scene *scene, const ColliderComponent *collider) {
  return collider_bounds_in(collider, collider_offset_in(collider, transform_to_world(scene, collider->base.object)));
}

// A collider with no Rigidbody2D has a static body of its own, at its object's pose.
static Affine placement_on_body(const ColliderComponent *collider) {
  const Object *object = collider->base.object;
  return collider_offset_in(
      collider, transform_of(object)->attached_body
                    ? affine_from_pose(transform_of(object)->relative->offset, transform_of(object)->relative->scale)
                    : transform_of(object)->relative->scale);
}

double collider_thickness(const ColliderComponent *collider) {
  Affine scale = transform_of(collider->base.object)->relative->scale;
  Bounds own = collider_bounds_in(collider, AFFINE_IDENTITY);
  double area_scale = fabs(affine_determinant(scale));
  double width = (own.max.x - own.min.x) * area_scale / vec2_length(scale.y_axis);
  double height = (own.max.y - own.min.y) * area_scale / vec2_length(scale.x_axis);
  return collider->base.type == &edge_collider_type ? MAX(width, height) : MIN(width, height);
}

const char *collider_check_fit(const Component *component) {
  const ColliderComponent *collider = (const ColliderComponent *)component;
  Bounds placed = collider_bounds_in(collider, placement_on_body(collider));
  double reach = MAX(MAX(-placed.min.x, placed.max.x), MAX(-placed.min.y, placed.max.y));
  double breadth = MAX(placed.max.x - placed.min.x, placed.max.y - placed.min.y);
  if (MAX(reach, breadth) > PHYSICS_MAX_SIZE) {
    return "with its scale and offset, a collider would be more than 1e+06 m across or from its body";
  }
  if (collider_thickness(collider) < PHYSICS_MIN_SIZE * (1 - SIZE_SLACK)) {
    return "with its scale, a collider would be thinner than 0.0001 m";
  }
  return NULL;
}

const char *collider_check_layers(const Scene *scene, const Component *component) {
  const ColliderComponent *collider = (const ColliderComponent *)component;
  return layers_have_room(scene, collider->settings->layer, collider->settings->ignore) ? NULL : TOO_MANY_LAYERS;
}

static ColliderSettings material(Scene *scene, const ColliderComponent *collider) {
  ColliderSettings settings = physics_collider_defaults();
  settings.density = collider->settings->density;
  settings.friction = collider->settings->friction;
  settings.restitution = collider->settings->restitution;
  settings.surface_speed = collider->settings->surface_speed;
  settings.rolling_resistance = collider->settings->rolling_resistance;
  settings.is_trigger = collider->is_trigger;
  settings.one_way = collider->one_way;
  settings.layer = layer_number(scene, collider->settings->layer);
  settings.ignored_layers = layer_bits(scene, collider->settings->ignore);
  return settings;
}

// This runs for a collider that is not in the world too, so that its layers have their numbers when it comes.
void collider_apply_material(Scene *scene, void *owner) {
  ColliderComponent *collider = owner;
  ColliderSettings settings = material(scene, collider);
  if (in_world(collider)) physics_collider_configure(world_of(scene), collider->handle, &settings);
}

void collider_update_reports(Scene *scene, ColliderComponent *collider) {
  if (!in_world(collider)) return;
  const Object *object = collider->base.object;
  // Exit reports are never turned off, because an exit may be pending for a script that the collider's events no longer
  // reach.
  int reports = transform_of(object)->reports | (collider->reports & REPORT_EXIT);
  if (transform_of(object)->attached_body)
    reports |= transform_of(transform_of(object)->attached_body->base.object)->reports;
  if (reports != collider->reports) physics_collider_set_reports(world_of(scene), collider->handle, reports);
  collider->reports = (unsigned)reports;
}

static void drop_static_body(Scene *scene, ColliderComponent *collider) {
  if (collider->owns_body) physics_body_destroy(world_of(scene), collider->body);
  collider->owns_body = false;
}

static BodyId placed_static_body(Scene *scene, const ColliderComponent *collider) {
  Pose pose = pose_within_limits(transform_of(collider->base.object)->relative->offset);
  if (!collider->owns_body) {
    BodySettings settings = physics_body_defaults();
    settings.type = BODY_STATIC;
    return physics_body_create(world_of(scene), &settings, pose);
  }
  if (!pose_equal(pose, physics_body_pose(world_of(scene), collider->body))) {
    physics_body_set_pose(world_of(scene), collider->body, pose);
  }
  return collider->body;
}

static void attach(Scene *scene, ColliderComponent *collider, bool reshaped) {
  const Rigidbody *anchor = transform_of(collider->base.object)->attached_body;
  BodyId body = anchor ? anchor->body : placed_static_body(scene, collider);
  Affine placement = placement_on_body(collider);
  bool moved = !in_world(collider) || !affine_equal(placement, *collider->placement);
  bool is_remade = moved || reshaped || !id_equal(body, collider->body);
  Outline outline = collider_outline(collider);
  if (!in_world(collider)) {
    ColliderSettings settings = material(scene, collider);
    collider->handle =
        physics_collider_create(world_of(scene), body, &settings, &outline, placement, component_user(&collider->base));
    ignored_colliders_restore(scene, collider);
    collider_family_state(scene)->count_in_world++;
  } else if (is_remade) {
    physics_collider_reshape(world_of(scene), collider->handle, body, &outline, placement);
  }
  if (moved) {
    scene_release_interned(scene, collider->placement);
    collider->placement = scene_intern(scene, &placement, sizeof placement);
  }
  if (is_remade && collider_hooks_of(collider)->add_pieces) collider_hooks_of(collider)->add_pieces(scene, collider);
  if (anchor) drop_static_body(scene, collider);
  collider->body = body;
  collider->owns_body = !anchor;
  collider->rigidbody = anchor ? anchor->base.id : NO_COMPONENT;
  collider_update_reports(scene, collider);
}

static void detach(Scene *scene, ColliderComponent *collider) {
  collider_family_state(scene)->count_in_world -= in_world(collider);
  if (in_world(collider)) physics_collider_destroy(world_of(scene), collider->handle);
  collider->handle = (ColliderId){0};
  collider->reports = 0;
  scene_release_interned(scene, collider->placement);
  collider->placement = NULL;
  if (collider->base.destroyed) ignored_colliders_free(scene, collider);
  drop_static_body(scene, collider);
}

// Adding or removing a Rigidbody2D cannot be refused, and may leave a collider too far from the body that it now
// belongs to. Such a collider is taken out of the world until it fits again.
static void update(Scene *scene, ColliderComponent *collider, bool reshaped) {
  renderer_index_invalidate(scene, collider->base.object);
  if (collider->base.running && !collider_check_fit(&collider->base)) {
    attach(scene, collider, reshaped);
    if (object_is_new(scene, collider->base.object)) {
      camera_extend_framing(scene, collider_world_bounds(scene, collider));
    }
  } else {
    detach(scene, collider);
  }
}

void collider_sync(Scene *scene, Component *component) { update(scene, (ColliderComponent *)component, false); }

// A joint to an object with no body must know that object's colliders, so that it can stop them from colliding.
void collider_sync_with_connections(Scene *scene, Component *component) {
  component_sync(scene, component);
  transform_sync_connections(scene, component->object);
}

// An exit event names the same collider as its enter event did, even if that collider was replaced many ticks ago.
bool collider_is_retained(const Component *component) {
  return ((const ColliderComponent *)component)->exit_references > 0 && !component->object->destroyed;
}

void collider_apply_shape(Scene *scene, void *collider) { update(scene, collider, true); }

void collider_finish(Scene *scene, Component *component) {
  if (!in_world((ColliderComponent *)component)) collider_apply_material(scene, component);
}

Value collider_get_body(Scene *scene, void *owner) {
  (void)scene;
  const ColliderComponent *collider = owner;
  if (in_world(collider) || collider->base.destroyed) return (Value){.component = collider->rigidbody};
  for (const Object *object = collider->base.object; object; object = object->parent) {
    if (transform_of(object)->rigidbody && transform_of(object)->rigidbody->base.enabled)
      return (Value){.component = transform_of(object)->rigidbody->base.id};
  }
  return (Value){.component = NO_COMPONENT};
}

Value collider_get_bounds(Scene *scene, void *collider) {
  return (Value){.bounds = collider_world_bounds(scene, collider)};
}

const ColliderHooks collider_hooks = {
    .base = {.size = sizeof(ColliderComponent),
             .check = collider_check_layers,
             .check_fit = collider_check_fit,
             .sync = collider_sync,
             .sync_with_dependents = collider_sync_with_connections,
             .finish = collider_finish,
             .collider_reach = collider_reach,
             .is_retained = collider_is_retained},
};
