// Hands over to the pieces what the original had.
#include "2d/joints/joint_state.h"
#include "2d/rigidbody/rigidbody_state.h"
#include "2d/verlet/verlet2.h"
#include "cutting.h"

typedef struct Motion {
  BodyMass mass;
  Vec2 velocity;
  double angular_velocity;
} Motion;

static Rigidbody *body_of(const Object *object) { return transform_of(object)->rigidbody; }

static void set_number(Scene *scene, const Rigidbody *body, const char *name, double number) {
  component_set(scene, body->base.id, property_find(rigidbody_type.properties, name), (Value){.number = number},
                &(Problem){0});
}

// The colliders' densities may not add up to the original's mass, which may have been given or have had no area.
static void share_mass(const Cutting *cutting, double mass) {
  Scene *scene = cutting->scene;
  double sum = 0, area = 0;
  bool has_density = false;
  array_each (piece, cutting->pieces) sum += rigidbody_mass(scene, body_of(*piece)).mass;
  array_each (fragment, cutting->fragments) area += fragment_bulk(fragment).area;
  array_each (cut, cutting->colliders)
    has_density |= cut->component->settings->density > 0 && !cut->component->is_trigger &&
                   cut->component->base.type != &edge_collider_type;
  if (has_density && fabs(sum - mass) <= 1e-6 * mass) return;
  for (int i = 0; i < cutting->pieces.count; i++) {
    const Rigidbody *body = body_of(cutting->pieces.items[i]);
    double share =
        has_density ? rigidbody_mass(scene, body).mass / sum : fragment_bulk(&cutting->fragments.items[i]).area / area;
    set_number(scene, body, "mass", MAX(share * mass, PHYSICS_MIN_MASS));
  }
}

// The pieces move as one rigid whole that has the original's momentum and spin. Its inertia differs if a circle has
// become a polygon, or the centre of mass had been set by hand. It then keeps the angular momentum about its centre, as
// far as that adds no energy.
static void share_motion(const Cutting *cutting, Motion motion) {
  Scene *scene = cutting->scene;
  Vec2 center = motion.mass.world_center;
  if (body_of(cutting->top)->type == BODY_DYNAMIC) {
    share_mass(cutting, motion.mass.mass);
    Vec2 offset = {0, 0};
    double inertia = 0;
    array_each (piece, cutting->pieces) {
      BodyMass own = rigidbody_mass(scene, body_of(*piece));
      Vec2 arm = vec2_sub(own.world_center, center);
      offset = vec2_add(offset, vec2_scale(arm, own.mass / motion.mass.mass));
      inertia += own.inertia + own.mass * vec2_dot(arm, arm);
    }
    center = vec2_add(center, offset);
    inertia -= motion.mass.mass * vec2_dot(offset, offset);
    double ratio = inertia > 0 ? motion.mass.inertia / inertia : 1;
    if (!body_of(cutting->top)->settings->freeze_rotation) motion.angular_velocity *= MIN(ratio, sqrt(ratio));
  }
  array_each (piece, cutting->pieces) {
    const Rigidbody *body = body_of(*piece);
    Vec2 arm = vec2_sub(rigidbody_mass(scene, body).world_center, center);
    physics_body_set_velocity(world_of(scene), body->body,
                              vec2_add(motion.velocity, vec2_scale(vec2_left(arm), motion.angular_velocity)));
    physics_body_set_angular_velocity(world_of(scene), body->body, motion.angular_velocity);
  }
}

static Object *piece_at(void *context, Vec2 point) {
  const Cutting *cutting = context;
  return cutting->pieces.items[cutting_piece_at(cutting, point)];
}

// A member keeps its parent if that goes whole to the same piece.
static void adopt_members(Cutting *cutting) {
  for (int i = cutting->members.count - 1; i > 0; i--) {
    const Member *member = &cutting->members.items[i], *parent = member - 1;
    while (parent->object != member->object->parent) parent--;
    if (member->piece != DIVIDED && member->piece != parent->piece)
      set_parent(cutting->scene, member->object, cutting->pieces.items[member->piece], &(Problem){0});
  }
}

void pieces_take_over(Cutting *cutting) {
  Scene *scene = cutting->scene;
  Rigidbody *body = body_of(cutting->top);
  bool moves = body && body->base.running;
  Motion motion = {0};
  if (moves)
    motion = (Motion){rigidbody_mass(scene, body), physics_body_velocity(world_of(scene), body->body),
                      physics_body_angular_velocity(world_of(scene), body->body)};
  adopt_members(cutting);
  if (moves) share_motion(cutting, motion);
  array_each (member, cutting->members) {
    if (member->piece != DIVIDED) continue;
    joints_hand_over(scene, member->object, piece_at, cutting);
    verlets_hand_over(scene, member->object, piece_at, cutting);
  }
}
