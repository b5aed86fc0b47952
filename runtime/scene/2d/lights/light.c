// Light2D. A light does nothing in a tick; it is only drawn.
#include "2d/colliders/collider_draw.h"
#include "core/running_list.h"

typedef struct Light {
  ListedComponent listed;
  Color color;
  double intensity, radius, softness, cone;
  Vec2 offset;
  bool shadows;
  StringList ignore;
} Light;

static RunningList *running_lights(const Scene *scene) { return FAMILY_STATE(scene, lights); }
static void sync(Scene *scene, Component *light) { running_list_sync(running_lights(scene), light); }

// A lamp would otherwise be hidden by whatever carries it. Layers' names are interned, so they compare by address.
static bool casts_shadow(const Light *light, const ColliderComponent *collider) {
  const Object *own = light->listed.base.object, *other = collider->base.object;
  const Rigidbody *body = transform_of(own)->attached_body;
  if (collider->is_trigger || other == own || (body && body == transform_of(other)->attached_body)) return false;
  for (int i = 0; i < light->ignore.count; i++)
    if (light->ignore.items[i] == collider->settings->layer) return false;
  return true;
}

static void add_occluders(const Scene *scene, Presenter *presenter, DrawList *list, const Light *light, Vec2 center) {
  Bounds reach = bounds_around(center, (Vec2){light->radius, light->radius});
  presenter_begin_search(presenter);
  presenter_find_colliders(scene, presenter, reach);
  presenter_sort_found(presenter);
  int first = list->world.count;
  array_each (found, presenter->found) {
    const ColliderComponent *collider = (const ColliderComponent *)*found;
    if (!casts_shadow(light, collider) || list->occluders.count > SCENE_MAX_OBJECTS) continue;
    begin_collider_at(scene, presenter, list, collider, transform_world_pose(scene, collider->base.object));
    collider_draw(collider, list, (DrawStyle){0});
    const ColliderHooks *hooks = collider_hooks_of(collider);
    if (hooks->draw_pieces)
      hooks->draw_pieces(collider, list, collider_local_bounds(scene, collider, reach), (DrawStyle){.shaded = true});
  }
  for (int i = first; i < list->world.count; i++) array_push(HEAP, list->occluders, list->world.items[i]);
  list->world.count = first;
}

static void draw_light(const Scene *scene, Presenter *presenter, DrawList *list, const Light *light) {
  const Object *object = light->listed.base.object;
  Vec2 center = affine_point(transform_to_world(scene, object), light->offset);
  if (light->intensity == 0 || distance_outside_view(presenter, center) > light->radius) return;
  DrawFrame *frame = begin_object(scene, presenter, list, object, transform_world_pose(scene, object));
  frame->local.origin = affine_point(frame->local, light->offset);
  DrawLight drawn = {list->frames.count - 1,
                     light->color,
                     light->intensity,
                     light->radius,
                     light->softness,
                     light->cone,
                     .first_occluder = list->occluders.count};
  if (light->shadows) add_occluders(scene, presenter, list, light, center);
  drawn.occluder_count = list->occluders.count - drawn.first_occluder;
  array_push(HEAP, list->lights, drawn);
}

static void draw(const Scene *scene, Presenter *presenter, DrawList *list) {
  presenter->has_lights = running_lights(scene)->first != NULL;
  list_each (light, *running_lights(scene), link) draw_light(scene, presenter, list, (const Light *)light);
}

#define FIELD(name) .field = offsetof(Light, name)

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"color", PROPERTY_COLOR, .initial = {.color = {1, 1, 1, 1}}, FIELD(color)},
    {"intensity", CLAMPED_NUMBER(1, 100), FIELD(intensity)},
    {"radius", CLAMPED_NUMBER(6, PHYSICS_MAX_SIZE), FIELD(radius)},
    {"cone", CLAMPED_NUMBER(2 * PI, 2 * PI), FIELD(cone)},
    {"offset", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, POSITION_RANGE, FIELD(offset)},
    {"shadows", PROPERTY_BOOLEAN, .initial = {.boolean = true}, FIELD(shadows)},
    {"softness", CLAMPED_NUMBER(0.15, PHYSICS_MAX_SIZE), FIELD(softness)},
    {"ignore", PROPERTY_STRINGS, .initial = {.strings = {NULL, 0}}, FIELD(ignore)},
};

static const ComponentType light_type = {
    .name = "Light2D",
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Light), .sync = sync},
};

const ComponentFamily family_lights = {
    .types = FAMILY_TYPES(&light_type), .state_size = sizeof(RunningList), .draw = draw};
