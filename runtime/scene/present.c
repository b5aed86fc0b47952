#include "scene_present.h"

#include <stdlib.h>

#include "components/camera.h"
#include "components/collider.h"
#include "components/joint_state.h"
#include "components/rigidbody_state.h"
#include "components/shape_renderer.h"
#include "components/sprite_renderer.h"
#include "components/tile_renderer_state.h"
#include "components/verlet/verlet_state.h"
#include "heap.h"
#include "transform.h"

#define FRAMING_EASE 0.08 // the share of the way to a wider framing that the view goes in a tick
#define PIN_RADIUS 0.005  // of a joint, as a share of the view's height
#define SLEEP_DIMMING 0.45F

typedef struct Sighting {
  uint32_t generation;
  int64_t tick;
  Pose previous, current;
} Sighting;

// A command's place in the picture: by order, then as listed.
typedef struct Rank {
  int order, sequence, index;
} Rank;

struct Presenter {
  ARRAY(Sighting) sightings; // by object index
  int64_t view_tick;
  ViewBox view;
  ARRAY(Rank) ranks;
  DrawCommands sorted;
};

Presenter *presenter_create(void) { return heap_alloc(sizeof(Presenter)); }

void presenter_destroy(Presenter *presenter) {
  if (!presenter) return;
  array_free(HEAP, presenter->sightings);
  array_free(HEAP, presenter->ranks);
  array_free(HEAP, presenter->sorted);
  free(presenter);
}

static void fill_frame(const Scene *scene, Presenter *presenter, const Object *object, DrawFrame *frame) {
  if (object->id.index >= presenter->sightings.count) array_resize(HEAP, presenter->sightings, object->id.index + 1);
  Sighting *sighting = &presenter->sightings.items[object->id.index];
  int64_t tick = scene->clock.tick;
  bool known = sighting->generation == object->id.generation;
  if (!known || sighting->tick != tick) {
    Pose pose = transform_world_pose(scene, object);
    Pose previous = known && sighting->tick == tick - 1 && object->teleported_in != tick ? sighting->current : pose;
    // The short way round, for a script that wraps its angles.
    double turn = pose.rotation - previous.rotation;
    if (fabs(turn) > PI) previous.rotation = pose.rotation - remainder(turn, 2 * PI);
    *sighting = (Sighting){object->id.generation, tick, previous, pose};
  }
  *frame = (DrawFrame){object->id, sighting->previous, sighting->current, object->frame->stretch};
}

static int order_of(const Object *object) {
  list_each (component, object->components, sibling) {
    if (component->type == &shape_renderer_type) return (int)((const ShapeRenderer *)component)->order;
    if (component->type == &sprite_renderer_type) return (int)((const SpriteRenderer *)component)->order;
  }
  return 0;
}

// Drops what was drawn by an object that was then destroyed.
static void resolve_scripted(const Scene *scene, Presenter *presenter, DrawList *list) {
  int kept = 0;
  array_each (command, list->world) {
    DrawFrame *frame = &list->frames.items[command->frame];
    if (!id_is_none(frame->object)) {
      const Object *object = object_lookup(scene, frame->object);
      if (!object) continue;
      fill_frame(scene, presenter, object, frame);
      command->order = order_of(object);
    }
    list->world.items[kept++] = *command;
  }
  list->world.count = kept;
}

static void begin_collider(const Scene *scene, Presenter *presenter, DrawList *list, const Collider *collider) {
  draw_list_begin_object(list, collider->base.object->id);
  DrawFrame *frame = &array_last(list->frames);
  fill_frame(scene, presenter, collider->base.object, frame);
  frame->local = collider_offset_in(collider, frame->local);
}

static void add_rendered_collider(const Scene *scene, Presenter *presenter, DrawList *list, const Collider *collider,
                                  const ShapeRenderer *renderer) {
  int first = list->world.count;
  begin_collider(scene, presenter, list, collider);
  collider_draw(collider, list, (DrawStyle){.color = renderer->color});
  for (int i = first; i < list->world.count; i++) list->world.items[i].order = (int)renderer->order;
}

static void add_sprite(const Scene *scene, Presenter *presenter, DrawList *list, const SpriteRenderer *sprite) {
  if (!sprite->base.running || !sprite->asset) return;
  draw_list_begin_object(list, sprite->base.object->id);
  fill_frame(scene, presenter, sprite->base.object, &array_last(list->frames));
  draw_list_image(list, sprite_part(scene, sprite), sprite->offset, sprite_size(sprite), sprite->color);
  array_last(list->world).order = (int)sprite->order;
}

static void add_tiles(const Scene *scene, Presenter *presenter, DrawList *list, const TileRenderer *tiles) {
  if (!tiles->base.running) return;
  int first = list->world.count;
  const Object *object = tiles->base.object;
  draw_list_begin_object(list, object->id);
  fill_frame(scene, presenter, object, &array_last(list->frames));
  tile_renderer_draw(tiles, list, transform_to_world(scene, object), camera_view(camera_of(scene)));
  for (int i = first; i < list->world.count; i++) list->world.items[i].order = (int)tiles->order;
}

// Returns whether the scene has any renderer, running or not.
static bool add_rendered(const Scene *scene, Presenter *presenter, DrawList *list) {
  bool any = false;
  list_each (component, scene->components, created) {
    if (component->type == &sprite_renderer_type) {
      any = true;
      add_sprite(scene, presenter, list, (const SpriteRenderer *)component);
    }
    if (component->type == &tile_renderer_type) {
      any = true;
      add_tiles(scene, presenter, list, (const TileRenderer *)component);
    }
    if (component->type != &shape_renderer_type) continue;
    any = true;
    if (!component->running) continue;
    const ShapeRenderer *renderer = (const ShapeRenderer *)component;
    list_each (shape, component->object->components, sibling) {
      if (is_collider(shape)) add_rendered_collider(scene, presenter, list, (const Collider *)shape, renderer);
    }
  }
  return any;
}

static Color default_color(const Scene *scene, const Rigidbody *rigidbody) {
  static const Color scenery = {0.36F, 0.41F, 0.51F, 1}, kinematic = {0.56F, 0.66F, 0.82F, 1};
  static const Color dynamic[] = {
      {0.96F, 0.45F, 0.40F, 1}, {0.99F, 0.74F, 0.31F, 1}, {0.47F, 0.81F, 0.50F, 1}, {0.29F, 0.76F, 0.85F, 1},
      {0.45F, 0.58F, 0.98F, 1}, {0.75F, 0.53F, 0.95F, 1}, {0.96F, 0.53F, 0.73F, 1},
  };
  if (!rigidbody || rigidbody->type == BODY_STATIC) return scenery;
  if (rigidbody->type == BODY_KINEMATIC) return kinematic;
  Color color = dynamic[(size_t)rigidbody->base.object->serial % COUNT_OF(dynamic)];
  float light = physics_body_sleeping(scene->world, rigidbody->body) ? 1 - SLEEP_DIMMING : 1;
  return (Color){color.r * light, color.g * light, color.b * light, 1};
}

static void add_walls(const Scene *scene, DrawList *list) {
  WorldSettings world = physics_world_settings(scene->world);
  if (!world.has_bounds) return;
  draw_list_begin_object(list, NO_OBJECT);
  draw_list_rect(list, vec2_lerp(world.bounds.min, world.bounds.max, 0.5), vec2_sub(world.bounds.max, world.bounds.min),
                 (DrawStyle){default_color(scene, NULL), .outline = true});
}

static void add_all_colliders(const Scene *scene, Presenter *presenter, DrawList *list) {
  add_walls(scene, list);
  list_each (component, scene->components, created) {
    if (!is_collider(component) || !component->running) continue;
    const Collider *collider = (const Collider *)component;
    begin_collider(scene, presenter, list, collider);
    if (collider->is_trigger) {
      collider_draw_as_trigger(collider, list);
    } else {
      collider_draw(collider, list, (DrawStyle){default_color(scene, component->object->anchor), .shaded = true});
    }
  }
}

static void add_all_joints(const Scene *scene, Presenter *presenter, DrawList *list) {
  double pin_radius = PIN_RADIUS * camera_view(camera_of(scene)).size.y;
  list_each (component, scene->components, created) {
    const Joint *joint = is_joint(component) ? (const Joint *)component : NULL;
    if (!joint || !joint_holds(joint)) continue;
    DrawFrame own, other = {.local = AFFINE_IDENTITY};
    fill_frame(scene, presenter, component->object, &own);
    if (joint->other != &scene->root) fill_frame(scene, presenter, joint->other, &other);
    joint_draw(list, joint, &own, &other, pin_radius);
  }
}

static int compare_ranks(const void *left, const void *right) {
  const Rank *a = left, *b = right;
  return a->order != b->order ? (a->order > b->order) - (a->order < b->order) : a->sequence - b->sequence;
}

// The first `scripted` commands go over the built-in shapes of the same order.
static void sort_commands(Presenter *presenter, DrawList *list, int scripted) {
  int count = list->world.count;
  array_resize(HEAP, presenter->ranks, count);
  array_resize(HEAP, presenter->sorted, count);
  Rank *ranks = presenter->ranks.items;
  bool ordered = true;
  for (int i = 0; i < count; i++) {
    int index = (i + scripted) % count;
    ranks[i] = (Rank){list->world.items[index].order, i, index};
    if (i > 0 && ranks[i].order < ranks[i - 1].order) ordered = false;
  }
  if (ordered && scripted == 0) return;
  if (!ordered) qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
  for (int i = 0; i < count; i++) presenter->sorted.items[i] = list->world.items[ranks[i].index];
  DrawCommands unsorted = list->world;
  list->world = presenter->sorted;
  presenter->sorted = unsorted;
}

static void fill_view(const Scene *scene, Presenter *presenter, DrawView *view) {
  const Camera *camera = camera_of(scene);
  int64_t tick = scene->clock.tick;
  ViewBox box = camera_view(camera);
  bool continues = presenter->view_tick > 0 && presenter->view_tick == tick - 1 && camera->cut_in != tick;
  if (continues && !camera->in_use) box = view_box_lerp(presenter->view, box, FRAMING_EASE);
  *view = (DrawView){continues ? presenter->view : box, box, camera->background};
  presenter->view = box;
  presenter->view_tick = tick;
}

// Leaves only what scripts recorded, and has every object looked at again.
static void take_back(const Scene *scene, Presenter *presenter, DrawList *list) {
  int kept = 0;
  array_each (command, list->world)
    if (command->frame < list->scripted_frames) list->world.items[kept++] = *command;
  list->world.count = kept;
  list->frames.count = list->scripted_frames;
  list->points.count = list->scripted_points;
  array_each (sighting, presenter->sightings) {
    if (sighting->tick != scene->clock.tick) continue;
    sighting->tick--;
    sighting->current = sighting->previous;
  }
}

void scene_present(Scene *scene, Presenter *presenter, DrawList *list) {
  if (list->presented) take_back(scene, presenter, list);
  list->presented = true;
  list->scripted_frames = list->frames.count;
  list->scripted_points = list->points.count;
  resolve_scripted(scene, presenter, list);
  int scripted = list->world.count;
  if (!add_rendered(scene, presenter, list)) {
    add_all_colliders(scene, presenter, list);
    add_all_joints(scene, presenter, list);
  }
  verlets_draw(scene, list);
  sort_commands(presenter, list, scripted);
  fill_view(scene, presenter, &list->view);
}
