// CharacterController3D, as the space in which character/ moves it.
#include "3d/colliders/collider.h"
#include "character/character_state.h"

// Metres past an edge, and above and below it, within which another one-way surface joins it.
#define SEAM_REACH (2 * SKIN)
// The least sine of the angle between that surface and a hit's tangent. A hit that is more level than this is ground.
#define MIN_SEAM_RISE 0.05

static CharacterFamilyState *state_of(const Scene *scene) { return FAMILY_STATE(scene, character3); }

static const char *check(const Object *object) {
  const Rigidbody3 *rigidbody = transform3_of(object)->rigidbody;
  if (rigidbody && rigidbody->base.enabled && rigidbody->type == BODY_DYNAMIC)
    return "a CharacterController3D cannot move an object that has a dynamic Rigidbody3D";
  list_each (component, object->components, sibling)
    if (is_collider3(component) && !collider3_is_mesh(component)) return NULL;
  return "a CharacterController3D needs a convex collider on its object, such as a CapsuleCollider3D";
}

static Obstacle obstacle_of(const Scene *scene, uint64_t user) {
  const Collider3Component *collider = collider3_of_user(scene, user);
  if (!collider) return (Obstacle){0};
  const Transform3D *transform = transform3_of(collider->base.object);
  const Collider3Properties *settings = collider->settings;
  bool is_dynamic =
      collider3_in_world(collider) && transform->attached_body && transform->attached_body->type == BODY_DYNAMIC;
  return (Obstacle){&collider->base, collider->handle,   collider->body,        collider->rigidbody,
                    settings->layer, settings->friction, settings->restitution, settings->surface_speed,
                    is_dynamic,      transform->movable, settings->one_way};
}

static bool measure(Mover *mover) {
  const Object *object = mover->character->base.object;
  list_each (component, object->components, sibling) {
    const Collider3Component *collider = (const Collider3Component *)component;
    if (!is_collider3(component) || !collider3_in_world(collider) || collider->settings->is_trigger ||
        collider3_is_mesh(component))
      continue;
    Pose3 pose = transform3_world_pose(mover->scene, object);
    Bounds3 bounds = physics3_collider_bounds(world3_of(mover->scene), collider->handle);
    mover->collider = obstacle_of(mover->scene, id_pack(component->id));
    mover->position = pose.position;
    mover->shape.in_3d = collider3_placement(collider, (Pose3){.rotation = pose.rotation}).pose;
    mover->extent = (Bounds3){vec3_sub(bounds.min, pose.position), vec3_sub(bounds.max, pose.position)};
    return true;
  }
  return false;
}

static Vec3 place(Mover *mover) {
  Scene *scene = mover->scene;
  Object *object = mover->character->base.object;
  Pose3 pose = transform3_world_pose(scene, object);
  if (!vec3_equal(pose.position, mover->position)) {
    pose.position = mover->position;
    LocalTransform3 local = transform3_local(scene, object);
    local.pose.position =
        transform3_pose_in(object->parent, transform3_world_pose(scene, object->parent), pose).position;
    transform3_edit(scene, object, local, MOVE3_NO_BODIES); // refused only at the world's limits
  }
  return transform3_world_pose(scene, object).position;
}

static int64_t rank_obstacle(const void *context, uint64_t user) {
  const Mover *mover = context;
  const Collider3Component *own = (const Collider3Component *)mover->collider.component,
                           *other = collider3_of_user(mover->scene, user);
  const World3 *world = world3_of(mover->scene);
  if (physics3_collider_settings(world, other->handle).ignored_layers >>
          physics3_collider_settings(world, own->handle).layer &
      1)
    return -1;
  if (id_equal(other->body, mover->ignored_body) || object_is_within(other->base.object, own->base.object)) return -1;
  return colliders3_ignore_each_other(own, other) ? -1 : other->base.serial;
}

static QueryFilter3 obstacle_filter(const Mover *mover) {
  return (QueryFilter3){physics3_collider_settings(world3_of(mover->scene), mover->collider.handle).ignored_layers,
                        .inside = true, .rank = rank_obstacle, .context = mover, .walls = true};
}

static int64_t rank_one_way(const void *context, uint64_t user) {
  const Mover *mover = context;
  return collider3_of_user(mover->scene, user)->settings->one_way ? rank_obstacle(context, user) : -1;
}

static Vec3 up_of(const Scene *scene, const Object *object) {
  return quat_rotate(transform3_world_pose(scene, object).rotation, (Vec3){0, 1, 0});
}

// An edge of a one-way collider is a seam if a one-way surface goes on from it, and rises in front of the hit.
static bool is_at_one_way_seam(const Mover *mover, const QueryHit3 *hit) {
  Obstacle obstacle = obstacle_of(mover->scene, hit->user);
  if (!obstacle.one_way) return false;
  Vec3 up = up_of(mover->scene, obstacle.component->object), outwards = vec3_across(hit->normal, up);
  if (vec3_length(outwards) < MIN_SEAM_RISE) return false;
  Vec3 beyond = vec3_along(hit->point, vec3_normalized(outwards), SEAM_REACH);
  Cast3 ray = {{{.kind = SOLID_SPHERE}, .pose = {vec3_along(beyond, up, SEAM_REACH), QUAT_IDENTITY}},
               vec3_negated(up),
               2 * SEAM_REACH};
  QueryFilter3 filter = obstacle_filter(mover);
  filter.rank = rank_one_way, filter.walls = false;
  QueryHit3 next;
  return physics3_cast(world3_of(mover->scene), &ray, &filter, &next) && next.distance > 0 &&
         vec3_dot(vec3_across(outwards, next.normal), hit->normal) > MIN_SEAM_RISE * vec3_length(outwards);
}

static void find_nearby(Mover *mover, double reach) {
  Pose3 pose = {vec3_add(mover->shape.in_3d.position, mover->position), mover->shape.in_3d.rotation};
  QueryFilter3 filter = obstacle_filter(mover);
  QueryHits3 found = {0};
  physics3_nearby_collider(world3_of(mover->scene), mover->collider.handle, pose, SKIN, reach, &filter, &found);
  array_each (hit, found)
    array_push(HEAP, mover->nearby,
               {hit->user, hit->point, hit->normal, hit->distance, is_at_one_way_seam(mover, hit)});
  array_free(HEAP, found);
}

static bool cast_down(Mover *mover, Vec3 start, double length, Vec3 *normal) {
  Cast3 ray = {{{.kind = SOLID_SPHERE}, .pose = {start, QUAT_IDENTITY}}, {0, -1, 0}, length};
  QueryFilter3 filter = obstacle_filter(mover);
  QueryHit3 hit;
  if (!physics3_cast(world3_of(mover->scene), &ray, &filter, &hit) || hit.distance == 0) return false;
  *normal = hit.normal;
  return true;
}

static Vec3 belt_direction(const Scene *scene, const Object *object, Vec3 normal) {
  return vec3_cross(normal, quat_rotate(transform3_world_pose(scene, object).rotation, (Vec3){0, 0, 1}));
}

static void mark_movable(Scene *scene, const Component *component) {
  const Collider3Component *collider = (const Collider3Component *)component;
  if (is_collider3(component) && collider3_in_world(collider))
    physics3_collider_mark_movable(world3_of(scene), collider->handle);
}

static void ignore(Scene *scene, ColliderId own, ColliderId other, bool ignored) {
  if (physics3_collider_valid(world3_of(scene), other)) physics3_collider_ignore(world3_of(scene), own, other, ignored);
}

static Vec3 gravity_of(const Scene *scene) { return physics3_world_settings(world3_of(scene)).gravity; }
static Vec3 velocity_of(const Scene *scene, BodyId body) { return physics3_body_velocity(world3_of(scene), body); }
static double mass_of(const Scene *scene, BodyId body) { return physics3_body_mass(world3_of(scene), body).mass; }
static BodyPose pose_of(const Scene *scene, BodyId body) {
  return (BodyPose){.in_3d = physics3_body_pose(world3_of(scene), body)};
}
static bool next_touch(Scene *scene, Touch3 *touch) { return physics3_world_next_touch(world3_of(scene), touch); }

static void add_force(Scene *scene, BodyId body, Vec3 force, const Vec3 *point) {
  point ? physics3_body_add_force_at(world3_of(scene), body, force, *point, FORCE_FORCE)
        : physics3_body_add_force(world3_of(scene), body, force, FORCE_FORCE);
}

static bool carry(BodyPose before, BodyPose now, Vec3 *point) {
  if (pose3_equal(before.in_3d, now.in_3d)) return false;
  *point = pose3_point(now.in_3d, pose3_local_point(before.in_3d, *point));
  return true;
}

static const CharacterSpace space = {
    .type = &character3_type,
    .events = &collider3_events,
    .already_has_one = "the object already has a CharacterController3D",
    .state = state_of,
    .check = check,
    .measure = measure,
    .place = place,
    .find_nearby = find_nearby,
    .cast_down = cast_down,
    .obstacle = obstacle_of,
    .up = up_of,
    .belt_direction = belt_direction,
    .mark_movable = mark_movable,
    .ignore = ignore,
    .gravity = gravity_of,
    .velocity = velocity_of,
    .mass = mass_of,
    .add_force = add_force,
    .pose = pose_of,
    .carry = carry,
    .next_touch = next_touch,
};

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"velocity", PROPERTY_VECTOR3, .initial = {.vector3 = {0, 0, 0}}, CHARACTER_VELOCITY},
    CHARACTER_SETTINGS,
    CHARACTER_REPORTS(PROPERTY_VECTOR3),
};

const ComponentType character3_type = {.name = "CharacterController3D",
                                       .properties = TABLE_OF(properties),
                                       .hooks = CHARACTER_HOOKS(&space),
                                       .space = SPACE_3D};

CHARACTER_FAMILY(family_character3, character3_type, space, is_collider3, true);
