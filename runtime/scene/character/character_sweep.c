// What is solid to a character, and how far it can go in a straight line.
//
// A sweep advances by the distances to convex pieces. Unlike a cast, which skips all of a collider that it starts in,
// this keeps the floor of a tile map solid while the character is squeezed into its wall.
#include "character_state.h"

// A sweep advances towards AIMED_GAP, and counts as a hit at HIT_GAP. Both are less than SKIN, so a surface that the
// character only grazes does not stop it.
#define AIMED_GAP (0.5 * SKIN)
#define HIT_GAP (0.6 * SKIN)
#define PARALLEL 1e-5            // an approach with a smaller cosine than this is rounding error
#define ONE_WAY_FACING 0.3       // the least cosine between a one-way surface's normal and its up
#define MIN_CORNER_NORMAL_Y 0.02 // the y of the steepest normal at which a round shape holds on to a corner
enum { MAX_ADVANCES = 32 };

bool mover_begin(Mover *mover, Scene *scene, Character *character) {
  *mover =
      (Mover){.scene = scene,
              .space = space_of(&character->base),
              .character = character,
              .dt = scene_time(scene).step_dt,
              .min_ground_normal_y = character->top_down ? INFINITY : portable_cos(character->slope_limit) - PARALLEL};
  if (character->base.running && !mover->space->check(character->base.object) && mover->space->measure(mover))
    return true;
  character->grounded = false;
  return false;
}

void mover_end(Mover *mover) {
  mover->character->position = mover->space->place(mover);
  array_free(HEAP, mover->surfaces);
  array_free(HEAP, mover->nearby);
}

Obstacle obstacle_in_world(const Scene *scene, const CharacterSpace *space, uint64_t user) {
  Obstacle obstacle = space->obstacle(scene, user);
  return id_is_none(obstacle.handle) ? (Obstacle){0} : obstacle;
}

static bool is_solid(const Mover *mover, const CharacterContact *surface) {
  Obstacle obstacle = obstacle_at(mover, surface);
  if (!obstacle.component) return true;
  if (!obstacle.one_way) return !mover->ignores_overlaps || surface->gap > -SKIN;
  Vec3 up = mover->space->up(mover->scene, obstacle.component->object);
  if (mover->ignores_one_way || surface->is_inner || vec3_dot(up, surface->normal) < ONE_WAY_FACING) return false;
  for (int i = 0; i < mover->character->one_way_count; i++)
    if (mover->character->one_ways_below[i] == surface->user) return true;
  return surface->gap > 0;
}

void mover_find_surfaces(Mover *mover, double reach) {
  mover->nearby.count = mover->surfaces.count = 0;
  mover->space->find_nearby(mover, reach);
  array_each (surface, mover->nearby)
    if (is_solid(mover, surface)) array_push(HEAP, mover->surfaces, *surface);
}

double mover_sweep(Mover *mover, Vec3 offset, CharacterContact *blocker) {
  double length = vec3_length(offset), gone = 0;
  Vec3 start = mover->position, direction = vec3_normalized(offset);
  bool may_hit = length > 0;
  for (int i = 0; i < MAX_ADVANCES && may_hit; i++) {
    mover_find_surfaces(mover, length - gone + SKIN);
    double next = length;
    may_hit = false;
    array_each (surface, mover->surfaces) {
      // The gap to a convex piece never closes faster than it does now.
      double approach = -vec3_dot(surface->normal, direction);
      if (approach < PARALLEL || surface->gap - approach * (length - gone) >= MIN_GAP) continue;
      if (surface->gap <= HIT_GAP || gone == length) {
        *blocker = *surface;
        gone = MAX(0, gone - (SKIN - surface->gap) / approach);
        mover->position = vec3_add(start, vec3_scale(direction, gone));
        return 1 - gone / length;
      }
      next = MIN(next, gone + (surface->gap - AIMED_GAP) / approach);
      may_hit = true;
    }
    gone = next;
    mover->position = vec3_add(start, vec3_scale(direction, gone));
  }
  return 0;
}

GroundContact ground_contact_on(const Mover *mover, const CharacterContact *surface, Vec3 normal) {
  GroundContact ground = {*surface, normal, .body = obstacle_at(mover, surface).body};
  if (!id_is_none(ground.body)) ground.body_pose = mover->space->pose(mover->scene, ground.body);
  return ground;
}

// Casts a ray down just past the contact point, to find the normal of the ledge's top face.
static bool find_ledge(Mover *mover, const CharacterContact *surface, Vec3 *normal) {
  double height = surface->point.y - (mover->position.y + mover->extent.min.y);
  if (surface->normal.y < MIN_CORNER_NORMAL_Y || height > mover->character->step_height + SKIN) return false;
  Vec3 start = vec3_along(surface->point, vec3_normalized(horizontal(surface->normal)), -SKIN);
  start.y += 4 * SKIN;
  // The ray starts inside the upper tile at a seam in a wall, which is no ledge.
  return mover->space->cast_down(mover, start, 8 * SKIN, normal) && normal->y >= mover->min_ground_normal_y;
}

// Seen from a round shape, the edge of the next piece down a slope has a flatter normal than the slope. A ray just past
// the edge tells whether that piece is too steep as well.
static bool is_seam_in_steep_slope(Mover *mover, const CharacterContact *surface) {
  array_each (nearer, mover->surfaces) {
    if (nearer->gap >= surface->gap || nearer->normal.y >= mover->min_ground_normal_y ||
        vec3_dot(nearer->normal, vec3_sub(surface->point, nearer->point)) > SKIN / 10)
      continue;
    Vec3 start = vec3_along(surface->point, nearer->normal, SKIN), normal;
    return mover->space->cast_down(mover, start, 8 * SKIN, &normal) && normal.y < mover->min_ground_normal_y;
  }
  return false;
}

bool mover_find_ground(Mover *mover, const CharacterContact *surface, GroundContact *ground) {
  Vec3 normal = surface->normal;
  bool is_steep = normal.y < mover->min_ground_normal_y || is_seam_in_steep_slope(mover, surface);
  if (is_steep && !find_ledge(mover, surface, &normal)) return false;
  *ground = ground_contact_on(mover, surface, normal);
  return true;
}
