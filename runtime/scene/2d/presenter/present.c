#include "presenter.h"

#include <stdlib.h>

#include "3d/presenter/presenter3.h"
#include "heap.h"
#include "renderer_index.h"
#include "views.h"
#include "window_type.h"

Presenter *presenter_create(void) {
  Presenter *presenter = heap_alloc(sizeof *presenter);
  presenter->world3 = heap_alloc(sizeof *presenter->world3);
  return presenter;
}

bool presenter_set_culling(Presenter *presenter, double aspect) {
  bool changed = aspect != presenter->aspect;
  presenter->aspect = aspect;
  if (changed) presenter->renderers.drawn = presenter->colliders.drawn = 0;
  return changed;
}

void presenter_forget_components(Presenter *presenter) {
  presenter3_forget_components(presenter->world3);
  component_index_free(&presenter->renderers.all);
  component_index_free(&presenter->colliders.all);
  for (int i = 0; i < FAMILY_COUNT; i++) component_index_free(&presenter->family_indices[i]);
}

void presenter_forget_motion(Presenter *presenter) {
  array_free(HEAP, presenter->pose_histories);
  presenter->views.tick = 0;
  presenter3_forget_motion(presenter->world3);
}

void presenter_destroy(Presenter *presenter) {
  if (!presenter) return;
  presenter_forget_components(presenter);
  array_free(HEAP, presenter->pose_histories);
  array_free(HEAP, presenter->found);
  sorter_free(&presenter->sorter);
  array_free(HEAP, presenter->scratch);
  presenter3_free(presenter->world3);
  free(presenter->world3);
  free(presenter);
}

static int order_of(const Object *object) {
  list_each (component, object->components, sibling) {
    if (component->type->hooks->script_draw_order) return component->type->hooks->script_draw_order(component);
  }
  return 0;
}

// Moves the scripts' commands to the scratch list, and drops those of objects that have since been destroyed.
static void set_scripted_aside(const Scene *scene, Presenter *presenter, DrawList *list) {
  presenter->scratch.count = 0;
  array_each (command, list->world) {
    DrawFrame *frame = &list->frames.items[command->frame];
    if (frame->owner) {
      const Object *object = object_lookup(scene, id_unpack(ObjectId, frame->owner));
      if (!object) continue;
      if (!object->is_3d) fill_frame(scene, presenter, object, frame);
      if (!draw_list_options(list, command)->has_order) command->order = order_of(object);
    }
    *array_add(HEAP, presenter->scratch) = *command;
  }
  list->world.count = 0;
}

static void add_rendered(const Scene *scene, Presenter *presenter, DrawList *list, int total) {
  Candidates *renderers = &presenter->renderers;
  int frames_before = list->frames.count;
  if (candidates_are_few(presenter, renderers, total) && renderer_index_search(scene, presenter)) {
    array_each (component, presenter->found) (*component)->type->hooks->draw(scene, presenter, list, *component);
  } else {
    component_index_extend(&renderers->all, scene, is_renderer);
    IndexWalk walk = {.index = &renderers->all};
    for (const Component *component; (component = walk_to_draw(&walk, scene));) {
      if (component->running) component->type->hooks->draw(scene, presenter, list, component);
    }
  }
  renderers->drawn = list->frames.count - frames_before;
}

static inline uint64_t sort_key(const DrawCommand *command) {
  return (uint64_t)((command->order + (int64_t)MAX_ORDER) * 4 + command->style.depth + 1);
}

static void sort_commands(Presenter *presenter, DrawCommands *commands) {
  int count = commands->count, ordered = 1;
  const DrawCommand *items = commands->items;
  while (ordered < count && sort_key(&items[ordered - 1]) <= sort_key(&items[ordered])) ordered++;
  if (ordered >= count) return;
  Sorter *sorter = &presenter->sorter;
  sorter_clear(sorter);
  for (int i = 0; i < count; i++) sorter_add(sorter, sort_key(&items[i]), i);
  sorter_sort(sorter);
  array_resize(HEAP, presenter->scratch, count);
  for (int i = 0; i < count; i++) presenter->scratch.items[i] = items[sorter->entries.items[i].value];
  DrawCommands unsorted = *commands;
  *commands = presenter->scratch;
  presenter->scratch = unsorted;
}

// Makes every object's pose be read again, after an earlier scene_present in this tick.
static void forget_this_tick(const Scene *scene, Presenter *presenter) {
  array_each (history, presenter->pose_histories) {
    if (history->tick != scene->clock.tick) continue;
    history->tick--;
    history->current = history->previous;
  }
}

static void settle_ambient(DrawView *view, bool has_lights) {
  static const Color dusk = {0.22F, 0.24F, 0.32F, 1};
  if (color_is_nil(view->ambient)) view->ambient = has_lights ? dusk : COLOR_WHITE;
}

void scene_present(Scene *scene, Presenter *presenter, DrawList *list) {
  bool is_again = list->presented;
  if (is_again) forget_this_tick(scene, presenter);
  draw_list_begin_presenting(list);
  scene_present3(scene, presenter->world3, list, is_again);
  list->window = scene_window_settings(scene);
  list->times[0] = scene->clock.now;
  list->times[1] = time_after_step(scene);
  presenter->has_lights = false;
  present_views(scene, presenter, list);
  set_scripted_aside(scene, presenter, list);
  FAMILIES_CALL(scene, draw_behind, scene, presenter, list);
  int renderer_count = renderer_index_count(scene);
  if (renderer_count > 0) {
    add_rendered(scene, presenter, list, renderer_count);
  } else {
    FAMILIES_CALL(scene, draw_default, scene, presenter, list);
  }
  FAMILIES_CALL(scene, draw, scene, presenter, list);
  // The scripts' commands go last, so that they cover built-in shapes of the same order.
  array_each (command, presenter->scratch) *array_add(HEAP, list->world) = *command;
  sort_commands(presenter, &list->world);
  sort_commands(presenter, &list->ui);
  settle_ambient(&list->view, presenter->has_lights);
  array_each (view, list->extra_views) settle_ambient(view, presenter->has_lights);
}
