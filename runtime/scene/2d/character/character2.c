// CharacterController2D, as the space in which character/ moves it.
#include "character2.h"

#include "2d/colliders/collision_events.h"
#include "2d/rigidbody/rigidbody_state.h"

static CharacterFamilyState *state_of(const Scene *scene) { return FAMILY_STATE(scene, character); }

static const char *check(const Object *object) {
  if (transform_of(object)->rigidbody && transform_of(object)->rigidbody->base.enabled &&
      transform_of(object)->rigidbody->type == BODY_DYNAMIC)
    return "a CharacterController2D cannot move an object that has a dynamic Rigidbody2D";
  list_each (component, object->components, sibling)
    if (is_collider(component)) return NULL;
  return "a CharacterController2D needs a collider on its object, such as a CapsuleCollider2D";
}

static Obstacle obstacle_of(const Scene *scene, uint64_t user) {
  const ColliderComponent *collider = collider_of_user(scene, user);
  if (!collider) return (Obstacle){0};
  const Transform2D *transform = transform_of(collider->base.object);
  const ColliderProperties *settings = collider->settings;
  bool is_dynamic =
      !id_is_none(collider->handle) && transform->attached_body && transform->attached_body->type == BODY_DYNAMIC;
  return (Obstacle){&collider->base, collider->handle,   collider->body,        collider->rigidbody,
                    settings->layer, settings->friction, settings->restitution, settings->surface_speed,
                    is_dynamic,      transform->movable, collider->one_way};
}

static ColliderComponent *solid_collider_of(const Object *object) {
  list_each (component, object->components, sibling) {
    ColliderComponent *collider = (ColliderComponent *)component;
    if (is_collider(component) && !id_is_none(collider->handle) && !collider->is_trigger &&
        !collider_hooks_of(collider)->add_pieces)
      return collider;
  }
  return NULL;
}

static double inset(double length, double by) { return MAX(length - by, length / 2); }

static QueryShape inner_shape(const ColliderComponent *collider, Affine placement) {
  Outline outline = collider_outline(collider);
  Vec2 skin = {SKIN / vec2_length(placement.x_axis), SKIN / vec2_length(placement.y_axis)};
  outline.size = (Vec2){inset(outline.size.x, 2 * skin.x), inset(outline.size.y, 2 * skin.y)};
  outline.radius = inset(outline.radius, skin.x);
  outline.height = inset(outline.height, 2 * skin.y);
  return (QueryShape){outline, placement};
}

static bool measure(Mover *mover) {
  const ColliderComponent *collider = solid_collider_of(mover->character->base.object);
  if (!collider) return false;
  Affine transform = transform_to_world(mover->scene, collider->base.object);
  Affine placement = collider_offset_in(collider, (Affine){transform.x_axis, transform.y_axis, {0, 0}});
  Bounds extent = collider_bounds_in(collider, placement);
  mover->collider = obstacle_of(mover->scene, component_user(&collider->base));
  mover->position = vec3_in_plane(transform.origin);
  mover->shape.in_2d = inner_shape(collider, placement);
  mover->extent = (Bounds3){vec3_in_plane(extent.min), vec3_in_plane(extent.max)};
  return true;
}

static Vec3 place(Mover *mover) {
  Scene *scene = mover->scene;
  Object *object = mover->character->base.object;
  Pose pose = transform_world_pose(scene, object);
  if (!vec2_equal(pose.position, vec3_xy(mover->position))) {
    pose.position = vec3_xy(mover->position);
    LocalTransform local = transform_local(scene, object);
    local.pose.position = transform_pose_in(object->parent, transform_world_pose(scene, object->parent), pose).position;
    transform_edit(scene, object, local, MOVE_NO_BODIES); // refused only at the world's limits
  }
  return vec3_in_plane(transform_world_pose(scene, object).position);
}

static int64_t rank_obstacle(const void *context, uint64_t user) {
  const Mover *mover = context;
  const ColliderComponent *own = (const ColliderComponent *)mover->collider.component,
                          *other = collider_of_user(mover->scene, user);
  const PhysicsWorld *world = world_of(mover->scene);
  int layer = physics_collider_settings(world, own->handle).layer;
  if (physics_collider_settings(world, other->handle).ignored_layers >> layer & 1) return -1;
  if (id_equal(other->body, mover->ignored_body) || object_is_within(other->base.object, own->base.object)) return -1;
  return colliders_ignore_each_other(own, other) ? -1 : other->base.serial;
}

static QueryFilter obstacle_filter(const Mover *mover) {
  return (QueryFilter){.ignored_layers =
                           physics_collider_settings(world_of(mover->scene), mover->collider.handle).ignored_layers,
                       .rank = rank_obstacle,
                       .context = mover};
}

static void find_walls(Mover *mover, double reach) {
  WorldSettings settings = physics_world_settings(world_of(mover->scene));
  if (!settings.has_bounds) return;
  Vec3 low = vec3_add(mover->position, mover->extent.min), high = vec3_add(mover->position, mover->extent.max);
  const CharacterContact walls[] = {{0, low, {1, 0, 0}, .gap = low.x - settings.bounds.min.x + SKIN},
                                    {0, low, {0, 1, 0}, .gap = low.y - settings.bounds.min.y + SKIN},
                                    {0, high, {-1, 0, 0}, .gap = settings.bounds.max.x - high.x + SKIN},
                                    {0, high, {0, -1, 0}, .gap = settings.bounds.max.y - high.y + SKIN}};
  for (size_t i = 0; i < COUNT_OF(walls); i++)
    if (walls[i].gap <= reach) array_push(HEAP, mover->nearby, walls[i]);
}

static void find_nearby(Mover *mover, double reach) {
  QueryShape shape = mover->shape.in_2d;
  shape.placement.origin = vec2_add(shape.placement.origin, vec3_xy(mover->position));
  QueryFilter filter = obstacle_filter(mover);
  QueryHits found = {0};
  physics_nearby(world_of(mover->scene), &shape, reach, &filter, &found);
  array_each (hit, found)
    array_push(HEAP, mover->nearby,
               {hit->user, vec3_in_plane(hit->point), vec3_in_plane(hit->normal), hit->distance, hit->is_inner});
  array_free(HEAP, found);
  find_walls(mover, reach);
}

static bool cast_down(Mover *mover, Vec3 start, double length, Vec3 *normal) {
  Cast ray = {{{.kind = OUTLINE_CIRCLE}, AFFINE_IDENTITY}, {0, -1}, length};
  ray.shape.placement.origin = vec3_xy(start);
  QueryFilter filter = obstacle_filter(mover);
  filter.inside = true;
  QueryHit hit;
  if (!physics_cast(world_of(mover->scene), &ray, &filter, &hit) || hit.distance == 0) return false;
  *normal = vec3_in_plane(hit.normal);
  return true;
}

static Vec3 up_of(const Scene *scene, const Object *object) {
  return vec3_in_plane(vec2_normalized(transform_to_world(scene, object).y_axis));
}

static Vec3 belt_direction(const Scene *scene, const Object *object, Vec3 normal) {
  (void)scene, (void)object;
  return (Vec3){normal.y, 0, 0};
}

static void mark_movable(Scene *scene, const Component *component) {
  const ColliderComponent *collider = (const ColliderComponent *)component;
  if (is_collider(component) && !id_is_none(collider->handle))
    physics_collider_mark_movable(world_of(scene), collider->handle);
}

static void ignore(Scene *scene, ColliderId own, ColliderId other, bool ignored) {
  if (physics_collider_valid(world_of(scene), other)) physics_collider_ignore(world_of(scene), own, other, ignored);
}

static Vec3 gravity_of(const Scene *scene) { return vec3_in_plane(physics_world_settings(world_of(scene)).gravity); }
static Vec3 velocity_of(const Scene *scene, BodyId body) {
  return vec3_in_plane(physics_body_velocity(world_of(scene), body));
}
static double mass_of(const Scene *scene, BodyId body) { return physics_body_mass(world_of(scene), body).mass; }
static BodyPose pose_of(const Scene *scene, BodyId body) {
  return (BodyPose){.in_2d = physics_body_pose(world_of(scene), body)};
}

static void add_force(Scene *scene, BodyId body, Vec3 force, const Vec3 *point) {
  point ? physics_body_add_force_at(world_of(scene), body, vec3_xy(force), vec3_xy(*point), FORCE_FORCE)
        : physics_body_add_force(world_of(scene), body, vec3_xy(force), FORCE_FORCE);
}

static bool carry(BodyPose before, BodyPose now, Vec3 *point) {
  if (pose_equal(before.in_2d, now.in_2d)) return false;
  Vec2 arm = vec2_sub(vec3_xy(*point), before.in_2d.position);
  *point = vec3_in_plane(vec2_add(now.in_2d.position, rotated(arm, now.in_2d.rotation - before.in_2d.rotation)));
  return true;
}

static const CharacterSpace space = {
    .type = &character_type,
    .events = &collider_events,
    .already_has_one = "the object already has a CharacterController2D",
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
    .next_touch = collision_events_next,
};

void characters_replace_ground(Scene *scene, const ColliderComponent *old, const ColliderComponent *successor) {
  characters_pass_touches(scene, &space, &old->base, &successor->base);
  list_each (character, state_of(scene)->running, active) {
    GroundContact *ground = &character->ground;
    if (!character->grounded || ground->surface.user != component_user(&old->base)) continue;
    Bounds bounds = physics_collider_bounds(world_of(scene), successor->handle);
    Vec2 point = vec3_xy(ground->surface.point);
    Vec2 nearest = {CLAMP(point.x, bounds.min.x, bounds.max.x), CLAMP(point.y, bounds.min.y, bounds.max.y)};
    if (vec2_distance(point, nearest) > SKIN) continue;
    ground->surface.user = component_user(&successor->base);
    ground->body = successor->body;
  }
}

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"velocity", PROPERTY_VECTOR, PROPERTY_HANDED, .initial = {.vector = {0, 0}}, CHARACTER_VELOCITY},
    CHARACTER_SETTINGS,
    {"topDown", PROPERTY_BOOLEAN, .initial = {.boolean = false}, CHARACTER_FIELD(top_down)},
    CHARACTER_REPORTS(PROPERTY_VECTOR),
};

const ComponentType character_type = {
    .name = "CharacterController2D", .properties = TABLE_OF(properties), .hooks = CHARACTER_HOOKS(&space)};

CHARACTER_FAMILY(family_character, character_type, space, is_collider, false);
