// What the editor draws over the world: the grid, the selection, its handles, and what a drag is about to do.
#include "debug_legend.h"
#include "debug_view.h"
#include "tools_state.h"

// In units of the screen.
enum { LEAST_GRID_SPACING = 14, MARKER_SIZE = 6 };
// Outlining an object takes a walk over all colliders, so more than these get their bounds instead.
enum { MAX_OUTLINED = 32 };

static void draw_grid(Tools *tools) {
  const Viewport *viewport = &tools->viewport;
  double spacing = editor_grid(tools);
  if (spacing == 0 || viewport->shows_3d || viewport->view_count == 0) return;
  while (spacing < LEAST_GRID_SPACING * viewport_metres_per_unit(viewport)) spacing *= 2;
  Vec2 size = vec2_sub(viewport->screen.max, viewport->screen.min);
  Bounds seen = view_box_bounds(viewport->views[0].box, size.x / size.y);
  for (int axis = 0; axis < 2; axis++) {
    Vec3 from = vec3_in_plane(seen.min), to = vec3_in_plane(seen.max);
    int64_t last = llround(vec3_coordinate(to, axis) / spacing);
    for (int64_t line = llround(vec3_coordinate(from, axis) / spacing); line <= last; line++) {
      *vec3_at(&from, axis) = *vec3_at(&to, axis) = (double)line * spacing;
      DrawStyle style = {.color = {0.6F, 0.65F, 0.75F, line == 0 ? 0.45F : 0.13F}, .size = 1};
      editor_draw_line(&tools->ui, viewport, false, from, to, style);
    }
  }
}

static void draw_markers(Tools *tools) {
  const Scene *scene = tools_scene(tools);
  Vec2 at;
  for (ObjectId id = object_first_child(scene, NO_OBJECT); !id_is_none(id); id = object_next_sibling(scene, id)) {
    if (!editor_marker_of(tools, id, &at) || !bounds_contain(tools->viewport.screen, at)) continue;
    Vec2 corners[] = {
        {at.x - MARKER_SIZE, at.y}, {at.x, at.y - MARKER_SIZE}, {at.x + MARKER_SIZE, at.y}, {at.x, at.y + MARKER_SIZE}};
    draw_list_polygon(&tools->ui.list, corners, 4,
                      (DrawStyle){.color = ui_accent_color, .size = 1.5F, .outline = true});
  }
}

static void draw_outlines(Tools *tools, ObjectList objects, DrawStyle style) {
  Scene *scene = game_scene(tools->session->game);
  array_each (object, objects) {
    bool is_3d = object_is_3d(scene, *object);
    Bounds3 bounds;
    if (objects.count <= MAX_OUTLINED) {
      debug_view_highlight(&tools->ui, &tools->viewport, scene, *object, style);
    } else if (object_bounds(scene, *object, &bounds) && (!is_3d || viewport3_is_active(&tools->viewport))) {
      editor_draw_bounds(&tools->ui, &tools->viewport, is_3d, bounds, style);
    }
  }
}

// Whether it has a collider, and nothing that could draw one.
static bool is_bare(const Scene *scene, ObjectId top) {
  bool has_collider = false;
  for (ObjectId id = top; !id_is_none(id); id = object_next_within(scene, top, id)) {
    for (ComponentId part = component_first(scene, id); !id_is_none(part); part = component_next(scene, part)) {
      const ComponentType *type = component_type(scene, part);
      if (type == &script_type || type_replaces_default_look(type, object_is_3d(scene, id))) return false;
      has_collider |= type_is_collider(type);
    }
  }
  return has_collider;
}

static void draw_unseen_objects(Tools *tools) {
  const Scene *scene = tools_scene(tools);
  bool hides_bare[] = {scene_has_renderers(scene, false), scene_has_renderers(scene, true)};
  ObjectList unseen = {0};
  for (ObjectId id = object_first_child(scene, NO_OBJECT); !id_is_none(id); id = object_next_sibling(scene, id))
    if (hides_bare[object_is_3d(scene, id)] && is_bare(scene, id)) array_push(HEAP, unseen, id);
  draw_outlines(tools, unseen, (DrawStyle){.color = ui_dim_color, .size = 1, .outline = true});
  array_free(HEAP, unseen);
}

static void draw_handles(Tools *tools) {
  EditorTools *editing = &tools->editing;
  const Gesture *gesture = &editing->gesture;
  HandleContext context = editor_handle_context(tools);
  handles_list(&editing->handles, &context, editing->mode);
  handles_draw(&editing->handles, &context, &tools->ui, handles_find(&editing->handles, &context, tools->ui.pointer));
  array_each (guide, gesture->drag.snapper.guides)
    editor_draw_line(&tools->ui, &tools->viewport, context.is_3d, guide->from, guide->to,
                     (DrawStyle){.color = ui_alarm_color, .size = 1.5F});
  array_free(HEAP, context.objects);
}

static void draw_placement(Tools *tools) {
  bool is_3d;
  Vec3 position = editor_placement(tools, tools->ui.pointer, &is_3d);
  const PaletteShape *shape = tools->editing.choice.shape;
  if (ui_covers(&tools->ui, tools->ui.pointer) || (is_3d && !viewport3_is_active(&tools->viewport))) return;
  Bounds3 bounds = bounds3_around(position, (Vec3){0.5, shape ? shape->half_height : 0.5, 0.5});
  editor_draw_bounds(&tools->ui, &tools->viewport, is_3d, bounds, (DrawStyle){.color = ui_accent_color, .size = 1.5F});
}

void editor_draw_overlay(Tools *tools) {
  const Gesture *gesture = &tools->editing.gesture;
  draw_grid(tools);
  draw_markers(tools);
  draw_unseen_objects(tools);
  draw_outlines(tools, tools->editing.editor.selection, highlight_stroke());
  editor_has_choice(tools) ? draw_placement(tools) : draw_handles(tools);
  if (gesture->kind != GESTURE_MARQUEE) return;
  Vec2 from = gesture->drag.start, to = gesture->drag.pointer;
  ui_fill(&tools->ui, (UiRect){MIN(from.x, to.x), MIN(from.y, to.y), fabs(to.x - from.x), fabs(to.y - from.y)},
          ui_selected_color);
}
