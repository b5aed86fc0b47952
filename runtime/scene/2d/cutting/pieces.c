// Makes the objects that stand for fragments. Each is a copy of the original, moved to the fragment's centre. It has a
// child for each descendant that the cut divides, and adopts the descendants that lie wholly within it.
#include "2d/character/character2.h"
#include "2d/rigidbody/rigidbody_state.h"
#include "2d/sprites/sprite_renderer.h"
#include "cutting.h"
#include "shape_renderer_type.h"

enum { MAX_SETTINGS = 48 };

typedef struct SettingList {
  Setting items[MAX_SETTINGS];
  int count;
} SettingList;

// A copy of one member, for one piece.
typedef struct Copy {
  Cutting *cutting;
  const Fragment *fragment;
  Object *object;
  Affine to_local; // from the fragments' space
  Vec2 shift;      // what an offset gains, because the copy's origin is not the original's
  Problem *problem;
} Copy;

// What was left out stays so, rather than taking the value that was worked out for the original.
static SettingList settings_of(Scene *scene, void *owner, PropertyTable table) {
  SettingList list = {.count = 0};
  for (const Property *property = table.items; property < table.items + table.count; property++) {
    Property stored = *property;
    if (!property->set) stored.get = NULL;
    if (property_is_described(property))
      list.items[list.count++] = (Setting){property, field_get(scene, owner, &stored)};
  }
  return list;
}

static Value *value_named(SettingList *list, const char *name) {
  Setting *setting = list->items;
  while (strcmp(setting->property->name, name) != 0) setting++;
  return &setting->value;
}

static bool add(const Copy *copy, const ComponentType *type, const SettingList *list) {
  return component_add(copy->cutting->scene, copy->object->id, type, (Settings){list->items, list->count},
                       &(ComponentId){0}, copy->problem);
}

static PointArray in_local_space(const Copy *copy, const PointArray *points) {
  PointArray local = {0};
  array_each (point, *points) array_push(HEAP, local, affine_point(copy->to_local, *point));
  return local;
}

static bool add_whole_collider(const Copy *copy, ColliderComponent *source) {
  SettingList list = settings_of(copy->cutting->scene, source, source->base.type->properties);
  value_named(&list, "offset")->vector = vec2_add(source->settings->offset, copy->shift);
  return add(copy, source->base.type, &list);
}

static bool add_cut_collider(const Copy *copy, ColliderComponent *source, const Part *part) {
  const ComponentType *type = part->is_path ? &edge_collider_type : &polygon_collider_type;
  SettingList list = settings_of(copy->cutting->scene, source, collider_base_type.properties);
  value_named(&list, "offset")->vector = (Vec2){0, 0};
  for (int i = 0; i < list.count; i++)
    list.items[i].property = property_find(type->properties, list.items[i].property->name);
  PointArray points = in_local_space(copy, &part->points);
  list.items[list.count++] =
      (Setting){property_find(type->properties, "points"), {.points = {points.items, points.count}}};
  bool added = add(copy, type, &list);
  array_free(HEAP, points);
  return added;
}

// What a sprite shows, in the fragments' space.
static PointArray sprite_outline(const Cutting *cutting, const SpriteRenderer *sprite) {
  Affine to_world = transform_to_world(cutting->scene, sprite->base.object);
  to_world.origin = vec2_sub(to_world.origin, cutting->origin);
  Vec2 half = vec2_scale(sprite_size(sprite, (int)sprite->frame), 0.5);
  const Vec2 corners[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
  PointArray outline = {0};
  for (int i = 0; i < (sprite->mask.count ? sprite->mask.count : 4); i++) {
    Vec2 corner = sprite->mask.count ? sprite->mask.items[i] : vec2_add(sprite->offset, corners[i]);
    array_push(HEAP, outline, affine_point(to_world, corner));
  }
  return outline;
}

static void clip_to_cell(PointArray *outline, const PointArray *cell) {
  for (int i = 0; i < cell->count; i++) {
    Vec2 outwards = vec2_normalized(vec2_left(vec2_sub(cell->items[i], cell->items[(i + 1) % cell->count])));
    PointArray clipped = {0};
    polygon_clip(polygon_view(outline), outwards, vec2_dot(cell->items[i], outwards), &clipped);
    array_free(HEAP, *outline);
    *outline = clipped;
  }
}

static bool add_masked_sprite(const Copy *copy, SpriteRenderer *source, const PointArray *mask) {
  if (mask->count < 3) return true;
  SettingList list = settings_of(copy->cutting->scene, source, sprite_renderer_type.properties);
  PointArray points = in_local_space(copy, mask);
  value_named(&list, "offset")->vector = vec2_add(source->offset, copy->shift);
  *value_named(&list, "mask") = (Value){.points = {points.items, points.count}};
  bool added = add(copy, &sprite_renderer_type, &list);
  array_free(HEAP, points);
  return added;
}

// With a cell, the piece also keeps what the picture shows beyond its colliders.
static bool add_sprite(const Copy *copy, SpriteRenderer *source) {
  PointArray outline = sprite_outline(copy->cutting, source);
  bool added = true;
  if (copy->fragment->cell.count > 0 && polygon_is_convex(polygon_view(&outline))) {
    clip_to_cell(&outline, &copy->fragment->cell);
    added = add_masked_sprite(copy, source, &outline);
  } else {
    array_each (part, copy->fragment->parts)
      added = added && (part->is_path || add_masked_sprite(copy, source, &part->points));
  }
  array_free(HEAP, outline);
  return added;
}

static bool add_rigidbody(const Copy *copy, Rigidbody *source) {
  SettingList list = settings_of(copy->cutting->scene, source, rigidbody_type.properties);
  *value_named(&list, "mass") = *value_named(&list, "localCenterOfMass") = NIL_VALUE;
  value_named(&list, "sleeping")->boolean = false;
  return add(copy, &rigidbody_type, &list);
}

// What is left of a character is an ordinary body, which goes on as the character moved.
static bool add_remains(const Copy *copy, const Character *source) {
  Vec2 velocity = vec3_xy(vec3_add(source->velocity, source->ground_velocity));
  SettingList list = {{{property_find(rigidbody_type.properties, "velocity"), {.vector = velocity}},
                       {property_find(rigidbody_type.properties, "gravityScale"),
                        {.number = source->top_down ? 0 : source->gravity_scale}}},
                      2};
  return add(copy, &rigidbody_type, &list);
}

static bool is_cut(const Cutting *cutting, const Component *collider) {
  array_each (cut, cutting->colliders)
    if (&cut->component->base == collider) return true;
  return false;
}

static Vec2 collider_center(const Cutting *cutting, const ColliderComponent *collider) {
  return collider_offset_in(collider, transform_to_world(cutting->scene, collider->base.object)).origin;
}

// A trigger beside solid colliders goes whole to the piece that its centre is in.
static bool add_component(const Copy *copy, Component *source) {
  Cutting *cutting = copy->cutting;
  if (source->type == &rigidbody_type) return add_rigidbody(copy, (Rigidbody *)source);
  if (source->type == &character_type && source->object == cutting->top && !transform_of(source->object)->rigidbody)
    return add_remains(copy, (Character *)source);
  if (source->type == &sprite_renderer_type) return add_sprite(copy, (SpriteRenderer *)source);
  if (source->type == &shape_renderer_type) {
    SettingList list = settings_of(cutting->scene, source, source->type->properties);
    return add(copy, source->type, &list);
  }
  ColliderComponent *collider = (ColliderComponent *)source;
  if (!is_collider(source) || !source->running) return true;
  if (!is_cut(cutting, source)) {
    bool is_here =
        &cutting->fragments.items[cutting_piece_at(cutting, collider_center(cutting, collider))] == copy->fragment;
    return !is_here || collider_hooks_of(collider)->outline || add_whole_collider(copy, collider);
  }
  array_each (part, copy->fragment->parts) {
    if (cutting->colliders.items[part->collider].component != collider) continue;
    if (!(part->is_whole ? add_whole_collider(copy, collider) : add_cut_collider(copy, collider, part))) return false;
  }
  return true;
}

// The top's copy stands at the fragment's centre, and becomes the piece.
static bool copy_member(Cutting *cutting, int index, Object *source, Problem *problem) {
  Scene *scene = cutting->scene;
  Copy copy = {cutting, &cutting->fragments.items[index], .problem = problem};
  SettingList list = settings_of(scene, source, object_properties);
  *value_named(&list, "key") = NIL_VALUE;
  if (source == cutting->top) {
    Vec2 center = vec2_add(cutting->origin, fragment_bulk(copy.fragment).center);
    value_named(&list, "position")->vector =
        transform_pose_in(source->parent, transform_world_pose(scene, source->parent), (Pose){center, 0}).position;
  }
  ObjectId id;
  if (!object_create(scene, source->parent->id, (Settings){list.items, list.count}, &id, problem)) return false;
  copy.object = object_at(scene, id);
  if (source == cutting->top) {
    array_push(HEAP, cutting->pieces, copy.object);
  } else if (!set_parent(scene, copy.object, cutting->pieces.items[index], problem)) {
    object_destroy(scene, id);
    return false;
  }
  Affine to_world = transform_to_world(scene, copy.object);
  copy.shift = affine_point(affine_inverse(to_world), transform_world_pose(scene, source).position);
  to_world.origin = vec2_sub(to_world.origin, cutting->origin);
  copy.to_local = affine_inverse(to_world);
  list_each (component, source->components, sibling)
    if (!add_component(&copy, component)) return false;
  if (source != cutting->top && !copy.object->components.first) object_destroy(scene, id);
  return true;
}

static void place_member(Member *member, int piece) {
  member->piece = member->piece == UNPLACED || member->piece == piece ? piece : DIVIDED;
}

// A member is divided if its colliders, or the corners of its sprites, are not all in one fragment.
static void place_members(Cutting *cutting) {
  for (int index = 0; index < cutting->fragments.count; index++) {
    array_each (part, cutting->fragments.items[index].parts)
      place_member(&cutting->members.items[cutting->colliders.items[part->collider].member], index);
  }
  array_each (member, cutting->members) {
    list_each (component, member->object->components, sibling) {
      if (member->is_carried || component->type != &sprite_renderer_type || !component->running) continue;
      PointArray outline = sprite_outline(cutting, (const SpriteRenderer *)component);
      array_each (corner, outline) place_member(member, cutting_piece_at(cutting, vec2_add(cutting->origin, *corner)));
      array_free(HEAP, outline);
    }
    if (member->piece == UNPLACED)
      member->piece = cutting_piece_at(cutting, transform_world_pose(cutting->scene, member->object).position);
  }
}

bool pieces_create(Cutting *cutting, Problem *problem) {
  place_members(cutting);
  for (int index = 0; index < cutting->fragments.count; index++) {
    array_each (member, cutting->members) {
      if (member->piece != DIVIDED || copy_member(cutting, index, member->object, problem)) continue;
      array_each (piece, cutting->pieces) object_destroy(cutting->scene, (*piece)->id);
      return false;
    }
  }
  return true;
}
