#include "views.h"

#include "2d/camera/camera.h"

#define FRAMING_EASE 0.08 // the fraction of the way to a new automatic framing that the view moves in a tick
#define CULL_MARGIN 0.25  // as a fraction of the view, on each side; it allows for outlines and a tick's motion
#define WIDEST_ASPECT 4.0 // of a window, for when the presenter has been told none

// Where the camera was in the tick before, or NULL if that is unknown or it has jumped.
static const ViewBox *box_before(const Scene *scene, const ViewHistories *histories, const Camera *camera) {
  int64_t tick = scene->clock.tick;
  if (histories->tick == 0 || histories->tick < tick - 1 || histories->tick > tick || camera->cut_tick == tick)
    return NULL;
  for (const ViewHistory *history = histories->items; history < histories->items + histories->count; history++) {
    if (id_equal(history->camera, camera->listed.base.id))
      return histories->tick == tick ? &history->previous : &history->current;
  }
  return NULL;
}

static DrawView view_of(const Scene *scene, const Presenter *presenter, DrawList *list, const Camera *camera,
                        ViewHistories *next) {
  ViewBox box = camera_view(camera);
  const ViewBox *before = box_before(scene, &presenter->views, camera);
  if (before && !camera->is_controlled) {
    box.center = vec2_lerp(before->center, box.center, FRAMING_EASE);
    box.size = vec2_lerp(before->size, box.size, FRAMING_EASE);
  }
  box.shake = shake_offset(scene, camera->shake);
  DrawView view = {before ? *before : box,  box,
                   camera_viewport(camera), camera->background,
                   camera->ambient,         .unlit_order = (int)camera->unlit_order};
  for (int i = 0; i < camera->effects.count; i++)
    draw_list_add_effect(list, &view, shader_instance_material(camera->effects.items[i]));
  next->items[next->count++] = (ViewHistory){camera->listed.base.id, view.previous, view.current};
  return view;
}

static void add_seen(Presenter *presenter, const DrawView *view) {
  Vec2 share = vec2_sub(view->viewport.max, view->viewport.min);
  if (share.x * share.y == 0) return;
  double aspect = (presenter->aspect > 0 ? presenter->aspect : WIDEST_ASPECT) * share.x / share.y;
  Bounds seen = bounds_union(view_box_bounds(view->previous, aspect), view_box_bounds(view->current, aspect));
  // A view that frames a width is higher in a narrower window.
  if (presenter->aspect == 0) seen = bounds_union(seen, view_box_bounds(view->current, share.x / share.y));
  presenter->seen[presenter->seen_count++] =
      (Bounds){vec2_lerp(seen.min, seen.max, -CULL_MARGIN), vec2_lerp(seen.min, seen.max, 1 + CULL_MARGIN)};
}

void present_views(const Scene *scene, Presenter *presenter, DrawList *list) {
  ViewHistories next = {.tick = scene->clock.tick};
  list->view = view_of(scene, presenter, list, camera_of(scene), &next);
  presenter_begin_search(presenter);
  list_each (view, camera_family_state(scene)->views, link) presenter_add_found(presenter, &view->base);
  presenter_sort_found(presenter);
  array_each (view, presenter->found)
    array_push(HEAP, list->extra_views, view_of(scene, presenter, list, (const Camera *)*view, &next));
  presenter->views = next;
  presenter->seen_count = 0;
  if (!draw_list_hides_camera(list)) add_seen(presenter, &list->view);
  array_each (view, list->extra_views) add_seen(presenter, view);
}
