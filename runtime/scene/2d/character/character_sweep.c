// What is solid to a character, and how far it can go in a straight line.
//
// A sweep advances by the distances to convex pieces. Unlike a cast, which skips all of a collider that it starts in,
// this keeps the floor of a tile map solid while the character is squeezed into its wall.
#include "2d/rigidbody/rigidbody_state.h"
#include "2d/transform/transform.h"
#include "character_state.h"

// A sweep advances towards AIMED_GAP, and counts as a hit at HIT_GAP. Both are less than SKIN, so a surface that the
// character only grazes does not stop it.
#define AIMED_GAP (0.5 * SKIN)
#define HIT_GAP (0.6 * SKIN)
#define PARALLEL 1e-5            // an approach with a smaller cosine than this is rounding error
#define ONE_WAY_FACING 0.3       // the least cosine between a one-way surface's normal and its up
#define MIN_CORNER_NORMAL_Y 0.02 // the y of the steepest normal at which a round shape holds on to a corner
enum { MAX_ADVANCES = 32 };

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

bool mover_begin(Mover *mover, Scene *scene, Character *character) {
  ColliderComponent *collider = solid_collider_of(character->base.object);
  if (!character->base.running || !collider || character_check(scene, character->base.id)) {
    character->grounded = false;
    return false;
  }
  Affine transform = transform_to_world(scene, character->base.object);
  Affine placement = collider_offset_in(collider, (Affine){transform.x_axis, transform.y_axis, {0, 0}});
  *mover =
      (Mover){.scene = scene,
              .character = character,
              .collider = collider,
              .position = transform.origin,
              .shape = inner_shape(collider, placement),
              .extent = collider_bounds_in(collider, placement),
              .dt = scene_time(scene).step_dt,
              .min_ground_normal_y = character->top_down ? INFINITY : portable_cos(character->slope_limit) - PARALLEL};
  return true;
}

void mover_end(Mover *mover) {
  Scene *scene = mover->scene;
  Object *object = mover->character->base.object;
  Pose pose = transform_world_pose(scene, object);
  if (!vec2_equal(pose.position, mover->position)) {
    pose.position = mover->position;
    LocalTransform local = transform_local(scene, object);
    local.pose.position = transform_pose_in(object->parent, transform_world_pose(scene, object->parent), pose).position;
    transform_edit(scene, object, local, MOVE_NO_BODIES); // refused only at the world's limits
  }
  mover->character->position = transform_world_pose(scene, object).position;
  array_free(HEAP, mover->surfaces);
  array_free(HEAP, mover->found);
}

ColliderComponent *surface_collider(const Scene *scene, const CharacterContact *surface) {
  ColliderComponent *collider = collider_of_user(scene, surface->user);
  return collider && !id_is_none(collider->handle) ? collider : NULL;
}

BodyId surface_dynamic_body(const Scene *scene, const CharacterContact *surface) {
  const ColliderComponent *collider = surface_collider(scene, surface);
  const Rigidbody *anchor = collider ? transform_of(collider->base.object)->attached_body : NULL;
  return anchor && anchor->type == BODY_DYNAMIC ? anchor->body : (BodyId){0};
}

static int64_t rank_obstacle(const void *context, uint64_t user) {
  const Mover *mover = context;
  const ColliderComponent *own = mover->collider, *other = collider_of_user(mover->scene, user);
  const PhysicsWorld *world = world_of(mover->scene);
  int layer = physics_collider_settings(world, own->handle).layer;
  if (physics_collider_settings(world, other->handle).ignored_layers >> layer & 1) return -1;
  if (id_equal(other->body, mover->ignored_body) || object_is_within(other->base.object, own->base.object)) return -1;
  return colliders_ignore_each_other(own, other) ? -1 : other->base.serial;
}

static QueryFilter obstacle_filter(const Mover *mover) {
  return (QueryFilter){.ignored_layers =
                           physics_collider_settings(world_of(mover->scene), mover->collider->handle).ignored_layers,
                       .rank = rank_obstacle,
                       .context = mover};
}

static bool is_solid(const Mover *mover, const QueryHit *hit) {
  const ColliderComponent *collider = collider_of_user(mover->scene, hit->user);
  if (!collider->one_way) return !mover->ignores_overlaps || hit->distance > -SKIN;
  Vec2 up = vec2_normalized(transform_to_world(mover->scene, collider->base.object).y_axis);
  if (mover->ignores_one_way || hit->is_inner || vec2_dot(up, hit->normal) < ONE_WAY_FACING) return false;
  for (int i = 0; i < mover->character->one_way_count; i++)
    if (mover->character->one_ways_below[i] == hit->user) return true;
  return hit->distance > 0;
}

static void find_walls(Mover *mover, double reach) {
  WorldSettings settings = physics_world_settings(world_of(mover->scene));
  if (!settings.has_bounds) return;
  Vec2 low = vec2_add(mover->position, mover->extent.min), high = vec2_add(mover->position, mover->extent.max);
  const CharacterContact walls[] = {{0, low, {1, 0}, low.x - settings.bounds.min.x + SKIN},
                                    {0, low, {0, 1}, low.y - settings.bounds.min.y + SKIN},
                                    {0, high, {-1, 0}, settings.bounds.max.x - high.x + SKIN},
                                    {0, high, {0, -1}, settings.bounds.max.y - high.y + SKIN}};
  for (size_t i = 0; i < COUNT_OF(walls); i++)
    if (walls[i].gap <= reach) array_push(HEAP, mover->surfaces, walls[i]);
}

void mover_find_surfaces(Mover *mover, double reach) {
  QueryShape shape = mover->shape;
  shape.placement.origin = vec2_add(shape.placement.origin, mover->position);
  QueryFilter filter = obstacle_filter(mover);
  physics_nearby(world_of(mover->scene), &shape, reach, &filter, &mover->found);
  mover->surfaces.count = 0;
  array_each (hit, mover->found) {
    if (is_solid(mover, hit))
      array_push(HEAP, mover->surfaces, (CharacterContact){hit->user, hit->point, hit->normal, hit->distance});
  }
  find_walls(mover, reach);
}

double mover_sweep(Mover *mover, Vec2 offset, CharacterContact *blocker) {
  double length = vec2_length(offset), gone = 0;
  Vec2 start = mover->position, direction = vec2_normalized(offset);
  bool may_hit = length > 0;
  for (int i = 0; i < MAX_ADVANCES && may_hit; i++) {
    mover_find_surfaces(mover, length - gone + SKIN);
    double next = length;
    may_hit = false;
    array_each (surface, mover->surfaces) {
      // The gap to a convex piece never closes faster than it does now.
      double approach = -vec2_dot(surface->normal, direction);
      if (approach < PARALLEL || surface->gap - approach * (length - gone) >= MIN_GAP) continue;
      if (surface->gap <= HIT_GAP || gone == length) {
        *blocker = *surface;
        gone = MAX(0, gone - (SKIN - surface->gap) / approach);
        mover->position = vec2_add(start, vec2_scale(direction, gone));
        return 1 - gone / length;
      }
      next = MIN(next, gone + (surface->gap - AIMED_GAP) / approach);
      may_hit = true;
    }
    gone = next;
    mover->position = vec2_add(start, vec2_scale(direction, gone));
  }
  return 0;
}

GroundContact ground_contact_on(const Scene *scene, const CharacterContact *surface, Vec2 normal) {
  const ColliderComponent *collider = surface_collider(scene, surface);
  if (!collider) return (GroundContact){.surface = *surface, .normal = normal};
  return (GroundContact){*surface, normal, collider->body, physics_body_pose(world_of(scene), collider->body)};
}

// Casts a ray down just past the contact point, to find the normal of the ledge's top face.
static bool find_ledge(Mover *mover, const CharacterContact *surface, Vec2 *normal) {
  double height = surface->point.y - (mover->position.y + mover->extent.min.y);
  if (surface->normal.y < MIN_CORNER_NORMAL_Y || height > mover->character->step_height + SKIN) return false;
  Cast ray = {{{.kind = OUTLINE_CIRCLE}, AFFINE_IDENTITY}, {0, -1}, 8 * SKIN};
  ray.shape.placement.origin = vec2_add(surface->point, (Vec2){copysign(SKIN, -surface->normal.x), 4 * SKIN});
  QueryFilter filter = obstacle_filter(mover);
  filter.inside = true; // the seam in a wall of tiles is no ledge
  QueryHit hit;
  if (!physics_cast(world_of(mover->scene), &ray, &filter, &hit) || hit.distance == 0) return false;
  *normal = hit.normal;
  return hit.normal.y >= mover->min_ground_normal_y;
}

bool mover_find_ground(Mover *mover, const CharacterContact *surface, GroundContact *ground) {
  Vec2 normal = surface->normal;
  if (normal.y < mover->min_ground_normal_y && !find_ledge(mover, surface, &normal)) return false;
  *ground = ground_contact_on(mover->scene, surface, normal);
  return true;
}
