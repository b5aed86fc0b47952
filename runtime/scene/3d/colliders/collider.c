// Keeps a 3D collider in the physics world, attached to the body that it belongs to.
#include "collider.h"

#include "3d/camera/camera3.h"
#include "layers/layers.h"

// A tolerance, so that a size exactly at the limit is still accepted after the rounding of a rotation.
#define SIZE_SLACK 1e-9

Placement3 collider3_placement(const Collider3Component *collider, Pose3 object_pose) {
  const Object *object = collider->base.object;
  return (Placement3){{transform3_point_out(object, object_pose, collider->settings->offset), object_pose.rotation},
                      transform3_of(object)->relative.stretch};
}

// A collider with no Rigidbody3D has a static body of its own, at its object's pose.
static Placement3 placement_on_body(const Collider3Component *collider) {
  const Transform3D *transform = transform3_of(collider->base.object);
  return collider3_placement(collider, transform->attached_body ? transform->relative.pose : POSE3_IDENTITY);
}

static Bounds3 placed_bounds(Bounds3 bounds, Placement3 placement) {
  return bounds3_transformed(bounds, mat3_compose(mat3_from_quat(placement.pose.rotation), placement.stretch),
                             placement.pose.position);
}

static Bounds3 world_bounds(const Scene *scene, const Collider3Component *collider) {
  if (collider3_in_world(collider)) return physics3_collider_bounds(world3_of(scene), collider->handle);
  return placed_bounds(collider->own_bounds,
                       collider3_placement(collider, transform3_world_pose(scene, collider->base.object)));
}

static const char *check_size(const Collider3Component *collider, Bounds3 own) {
  Placement3 placement = placement_on_body(collider);
  Bounds3 placed = placed_bounds(own, placement);
  if (MAX(vec3_largest(bounds3_size(placed)), MAX(vec3_largest(placed.min), vec3_largest(placed.max))) >
      PHYSICS_MAX_SIZE)
    return "with its scale and offset, a collider would be more than 1e+06 m across or from its body";
  Mat3 rows = mat3_transposed(mat3_inverse(placement.stretch));
  Vec3 size = bounds3_size(own),
       widths = {size.x / vec3_length(rows.x), size.y / vec3_length(rows.y), size.z / vec3_length(rows.z)};
  bool is_mesh = collider3_is_mesh(&collider->base);
  if ((is_mesh ? vec3_largest(widths) : vec3_smallest(widths)) < PHYSICS_MIN_SIZE * (1 - SIZE_SLACK))
    return "with its scale, a collider would be thinner than 0.0001 m";
  return NULL;
}

static const char *check_fit(const Component *component) {
  const Collider3Component *collider = (const Collider3Component *)component;
  return collider->is_measured ? check_size(collider, collider->own_bounds) : NULL;
}

static const char *check(const Scene *scene, const Component *component) {
  const Collider3Component *collider = (const Collider3Component *)component;
  if (!layers_have_room(scene, collider->settings->layer, collider->settings->ignore)) return TOO_MANY_LAYERS;
  // A new object may yet get a body of its own. Its description has been checked as a whole.
  const Rigidbody3 *body = transform3_of(component->object)->attached_body;
  if (collider3_is_mesh(component) && component->enabled && body && body->type == BODY_DYNAMIC &&
      (body->base.object == component->object || !object_is_new(scene, component->object)))
    return MESH_ON_DYNAMIC_BODY;
  const char *reason = collider3_check_shape(scene, collider);
  if (reason) return reason;
  BuiltSolid built = collider3_solid(scene, collider);
  Bounds3 own = solid_bounds(&built.solid);
  built_solid_free(&built);
  return check_size(collider, own);
}

static ColliderSettings material(Scene *scene, const Collider3Component *collider) {
  const Collider3Properties *own = collider->settings;
  ColliderSettings settings = {own->density,
                               own->friction,
                               own->restitution,
                               own->surface_speed,
                               .is_trigger = own->is_trigger,
                               .one_way = own->one_way,
                               .rolling_resistance = own->rolling_resistance};
  settings.layer = layer_number(scene, own->layer);
  settings.ignored_layers = layer_bits(scene, own->ignore);
  return settings;
}

// This runs for a collider that is not in the world too, so that its layers have their numbers when it comes.
void collider3_apply_material(Scene *scene, void *owner) {
  Collider3Component *collider = owner;
  ColliderSettings settings = material(scene, collider);
  if (collider3_in_world(collider)) physics3_collider_configure(world3_of(scene), collider->handle, &settings);
}

// Exit reports are never turned off, because an exit may be pending for a script that its events no longer reach.
void collider3_update_reports(Scene *scene, Collider3Component *collider) {
  if (!collider3_in_world(collider)) return;
  const Transform3D *transform = transform3_of(collider->base.object);
  int reports = transform->reports | (collider->reports & REPORT_EXIT);
  if (transform->attached_body) reports |= transform3_of(transform->attached_body->base.object)->reports;
  if (reports != collider->reports) physics3_collider_set_reports(world3_of(scene), collider->handle, reports);
  collider->reports = (uint8_t)reports;
}

static void drop_static_body(Scene *scene, Collider3Component *collider) {
  if (collider->owns_body) physics3_body_destroy(world3_of(scene), collider->body);
  collider->owns_body = false;
}

static BodyId placed_static_body(Scene *scene, const Collider3Component *collider) {
  World3 *world = world3_of(scene);
  Pose3 pose = pose3_within_limits(transform3_of(collider->base.object)->relative.pose);
  if (!collider->owns_body) return physics3_body_create(world, &(BodySettings3){.type = BODY_STATIC}, pose);
  if (!pose3_equal(pose, physics3_body_pose(world, collider->body)))
    physics3_body_set_pose(world, collider->body, pose);
  return collider->body;
}

// `solid` is NULL if the collider is in the world, and neither its solid nor its stretch has changed.
static void attach(Scene *scene, Collider3Component *collider, const Solid *solid, Placement3 placement) {
  World3 *world = world3_of(scene);
  const Rigidbody3 *anchor = transform3_of(collider->base.object)->attached_body;
  BodyId body = anchor ? anchor->body : placed_static_body(scene, collider);
  if (!collider3_in_world(collider)) {
    ColliderSettings settings = material(scene, collider);
    collider->handle = physics3_collider_create(world, body, &settings, solid, placement, id_pack(collider->base.id));
    collider3_apply_ignored(scene, collider, true);
  } else if (solid || !pose3_equal(placement.pose, collider->placement.pose) || !id_equal(body, collider->body)) {
    physics3_collider_reshape(world, collider->handle, body, solid, placement);
  }
  if (anchor) drop_static_body(scene, collider);
  collider->placement = placement;
  collider->body = body;
  collider->owns_body = !anchor;
  collider->rigidbody = anchor ? anchor->base.id : NO_COMPONENT;
  collider3_update_reports(scene, collider);
  if (!object_is_new(scene, collider->base.object)) return;
  if (collider->base.type == &box3_collider_type) {
    camera3_frame_box(scene, collider->base.id, world_bounds(scene, collider));
  } else {
    world3_extend_framing(scene, world_bounds(scene, collider));
  }
}

static void detach(Scene *scene, Collider3Component *collider) {
  if (!collider3_in_world(collider)) return;
  collider3_apply_ignored(scene, collider, false);
  physics3_collider_destroy(world3_of(scene), collider->handle);
  collider->handle = (ColliderId){0};
  collider->reports = 0;
  drop_static_body(scene, collider);
}

// Adding or removing a Rigidbody3D, or saving a model, cannot be refused. A collider that this leaves unusable is taken
// out of the world until it is usable again.
static void update(Scene *scene, Collider3Component *collider, bool reshaped) {
  Placement3 placement = placement_on_body(collider);
  bool runs = collider->base.running;
  bool rebuilds =
      reshaped || !collider->is_measured ||
      (runs && (!collider3_in_world(collider) || !mat3_equal(placement.stretch, collider->placement.stretch)));
  BuiltSolid built = rebuilds ? collider3_solid(scene, collider) : (BuiltSolid){0};
  if (rebuilds) {
    if (collider->is_measured && (collider->file || built.solid.kind == SOLID_MESH))
      runs &= !physics3_solid_check(&built.solid);
    collider->own_bounds = solid_bounds(&built.solid);
    collider->solid_hash = solid_hash(&built.solid);
    collider->is_measured = true;
    collider->checked_triangles = collider->triangles.items;
  }
  if (runs && !check_fit(&collider->base)) {
    attach(scene, collider, rebuilds ? &built.solid : NULL, placement);
  } else {
    detach(scene, collider);
  }
  built_solid_free(&built);
}

static void sync_collider(Scene *scene, Component *component) { update(scene, (Collider3Component *)component, false); }
void collider3_apply_shape(Scene *scene, void *collider) { update(scene, collider, true); }

static void asset_changed(Scene *scene, Component *component, const Asset *asset) {
  Collider3Component *collider = (Collider3Component *)component;
  if (collider->file && strcmp(collider->file, asset->path) == 0) update(scene, collider, true);
}

// A joint to an object with no body must know that object's colliders, so that it can stop them from colliding.
static void sync_with_connections(Scene *scene, Component *component) {
  component_sync(scene, component);
  connections_sync(scene, component->object, &transform3_of(component->object)->connections);
}

static void finish(Scene *scene, Component *component) {
  if (!collider3_in_world((Collider3Component *)component)) collider3_apply_material(scene, component);
}

static void release(Scene *scene, Component *component) {
  array_free(scene->arena, ((Collider3Component *)component)->ignored);
}

Value collider3_get_body(Scene *scene, void *owner) {
  (void)scene;
  const Collider3Component *collider = owner;
  if (collider3_in_world(collider) || collider->base.destroyed) return (Value){.component = collider->rigidbody};
  for (const Object *object = collider->base.object; object; object = object->parent) {
    const Rigidbody3 *rigidbody = transform3_of(object)->rigidbody;
    if (rigidbody && rigidbody->base.enabled) return (Value){.component = rigidbody->base.id};
  }
  return (Value){.component = NO_COMPONENT};
}

Value collider3_get_bounds(Scene *scene, void *collider) { return (Value){.bounds3 = world_bounds(scene, collider)}; }

const ComponentHooks collider3_hooks = {.size = sizeof(Collider3Component),
                                        .check = check,
                                        .check_fit = check_fit,
                                        .sync = sync_collider,
                                        .sync_with_dependents = sync_with_connections,
                                        .finish = finish,
                                        .asset_changed = asset_changed,
                                        .release = release};
