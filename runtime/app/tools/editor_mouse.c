// The mouse in the editor's world: selecting, dragging handles, and placing what the palette offers.
#include <stdlib.h>

#include "heap.h"
#include "keys.h"
#include "scene_picking3.h"
#include "tools_state.h"
#include "ui_field.h"

enum { MARKER_REACH = 8 }; // in units of the screen

HandleContext editor_handle_context(const Tools *tools) {
  const SceneEditor *editor = &tools->editing.editor;
  HandleContext context = {scene_editor_scene(editor), &tools->viewport, .objects = scene_editor_tops(editor)};
  context.is_3d = context.objects.count > 0 && object_is_3d(context.scene, array_last(context.objects));
  int kept = 0;
  array_each (object, context.objects)
    if (object_is_3d(context.scene, *object) == context.is_3d) context.objects.items[kept++] = *object;
  context.objects.count = context.is_3d && !viewport3_is_active(&tools->viewport) ? 0 : kept;
  return context;
}

void editor_end_gesture(Tools *tools) {
  Gesture *gesture = &tools->editing.gesture;
  changes_free(&gesture->changes);
  snapper_free(&gesture->drag.snapper);
  *gesture = (Gesture){0};
}

void editor_choose(Tools *tools, const PaletteShape *shape_or_null, const PrefabName *prefab_or_null) {
  PaletteChoice *choice = &tools->editing.choice;
  free(choice->prefab.name);
  *choice = (PaletteChoice){.shape = shape_or_null};
  if (prefab_or_null) choice->prefab = (PrefabName){heap_format("%s", prefab_or_null->name), prefab_or_null->is_3d};
}

static Snapper snapper_at(const Tools *tools, bool is_3d, Vec3 point) {
  return (Snapper){editor_grid(tools), viewport_unit_at(&tools->viewport, is_3d, point),
                   .ignores = tools->editing.control_is_down};
}

// A ray that hits a wall gives the floor at its foot. Leaves `point` as it is if the ray goes into the sky.
static void find_surface(const Scene *scene, Ray3 ray, Vec3 *point) {
  static const double clearance = 1e-3;
  for (int i = 0; i < 2; i++) {
    if (id_is_none(object3_pick(scene, ray, point))) ray_meets_plane(ray, (Vec3){0, 0, 0}, vec3_axis(1), point);
    ray = (Ray3){vec3_along(*point, ray.direction, -clearance), {0, -1, 0}};
  }
}

// In 3D it goes on the surface under the pointer, or on the ground. A scene with no 3D view yet gets it in the middle.
Vec3 editor_placement(const Tools *tools, Vec2 pointer, bool *is_3d) {
  const PaletteChoice *choice = &tools->editing.choice;
  *is_3d = choice->shape ? choice->shape->is_3d : choice->prefab.is_3d;
  double lift = !*is_3d ? 0 : choice->shape ? choice->shape->half_height : 0.5;
  if (*is_3d && !viewport3_is_active(&tools->viewport)) return (Vec3){0, lift, 0};
  Ray3 ray = viewport_ray(&tools->viewport, *is_3d, pointer);
  Vec3 point = vec3_along(ray.origin, ray.direction, *is_3d ? tools->viewport.view3.distance : 1);
  if (*is_3d) find_surface(tools_scene(tools), ray, &point);
  Snapper snapper = snapper_at(tools, *is_3d, point);
  double y = *is_3d ? round_to_step(point.y + lift, 0.01) : snap_length(&snapper, point.y);
  return (Vec3){snap_length(&snapper, point.x), y, snap_length(&snapper, point.z)};
}

static void place(Tools *tools, const WindowEvent *click) {
  EditorTools *editing = &tools->editing;
  bool is_3d;
  Vec3 position = editor_placement(tools, click->pointer, &is_3d);
  editing->choice.shape ? command_add_shape(&editing->editor, editing->choice.shape, position, editing->adds_bodies)
                        : command_add_prefab(&editing->editor, &editing->choice.prefab, position);
  if (!click->shift) editor_choose(tools, NULL, NULL);
}

bool editor_marker_of(const Tools *tools, ObjectId object, Vec2 *at) {
  Scene *scene = game_scene(tools->session->game);
  Bounds3 bounds;
  bool is_3d = object_is_3d(scene, object);
  if (!id_is_none(object_parent(scene, object)) || (is_3d && !viewport3_is_active(&tools->viewport))) return false;
  return !object_bounds(scene, object, &bounds) && viewport_project(&tools->viewport, is_3d, bounds.min, at);
}

static ObjectId sprite_at(Scene *scene, Vec2 point) {
  ObjectId found = NO_OBJECT;
  Bounds3 bounds;
  for (ComponentId id = component_next_created(scene, NO_COMPONENT); !id_is_none(id);
       id = component_next_created(scene, id))
    if (component_type(scene, id) == &sprite_renderer_type && component_bounds(scene, id, &bounds) &&
        bounds_contain((Bounds){vec3_xy(bounds.min), vec3_xy(bounds.max)}, point))
      found = component_object(scene, id);
  return found;
}

static ObjectId pick(const Tools *tools, Vec2 pointer, Vec3 *point) {
  Scene *scene = game_scene(tools->session->game);
  Vec2 at;
  for (ObjectId id = object_first_child(scene, NO_OBJECT); !id_is_none(id); id = object_next_sibling(scene, id)) {
    if (!editor_marker_of(tools, id, &at) || vec2_distance(at, pointer) > MARKER_REACH) continue;
    *point = object_origin(scene, id);
    return id;
  }
  ObjectId picked = tools_pick(tools, pointer, point);
  return id_is_none(picked) ? sprite_at(scene, vec3_xy(*point)) : picked;
}

// A click selects the top of a hierarchy, and each further click goes one level down towards what is under it.
static void press_object(Tools *tools, ObjectId picked, bool toggles) {
  SceneEditor *editor = &tools->editing.editor;
  ObjectId below = picked, object = picked, parent;
  while (!scene_editor_is_selected(editor, object) && !id_is_none(parent = object_parent(tools_scene(tools), object))) {
    below = object;
    object = parent;
  }
  bool was_selected = scene_editor_is_selected(editor, object);
  if (toggles) scene_editor_toggle(editor, object);
  if (!toggles && !was_selected) scene_editor_select(editor, object);
  Gesture *gesture = &tools->editing.gesture;
  gesture->has_handle = scene_editor_is_selected(editor, object);
  gesture->on_click = toggles || !was_selected ? NO_OBJECT : editor->selection.count > 1 ? object : below;
}

static const Handle *handle_at(Tools *tools, Vec2 pointer) {
  HandleContext context = editor_handle_context(tools);
  handles_list(&tools->editing.handles, &context, tools->editing.mode);
  const Handle *handle = handles_find(&tools->editing.handles, &context, pointer);
  array_free(HEAP, context.objects);
  return handle;
}

static void press(Tools *tools, const WindowEvent *click) {
  Gesture *gesture = &tools->editing.gesture;
  const Handle *handle = handle_at(tools, click->pointer);
  editor_end_gesture(tools);
  *gesture = (Gesture){GESTURE_PRESS, handle != NULL, .drag = {.start = click->pointer, .is_even = click->shift}};
  if (handle) {
    gesture->drag.handle = *handle;
    gesture->clicks_through = handle->kind == HANDLE_ARROW || handle->kind == HANDLE_RING;
    return;
  }
  ObjectId picked = pick(tools, click->pointer, &gesture->drag.handle.point);
  if (!id_is_none(picked))
    press_object(tools, picked, click->shift);
  else if (!click->shift)
    scene_editor_select(&tools->editing.editor, NO_OBJECT);
}

void editor_follow_pointer(Tools *tools, Vec2 pointer) {
  EditorTools *editing = &tools->editing;
  Gesture *gesture = &editing->gesture;
  HandleDrag *drag = &gesture->drag;
  drag->pointer = pointer;
  bool begins = gesture->kind == GESTURE_PRESS && vec2_distance(pointer, drag->start) > DRAG_THRESHOLD;
  if (begins) gesture->kind = gesture->has_handle ? GESTURE_HANDLE : GESTURE_MARQUEE;
  if (gesture->kind != GESTURE_HANDLE) return;
  HandleContext context = editor_handle_context(tools);
  if (begins) drag->snapper = snapper_at(tools, context.is_3d, drag->handle.point);
  if (begins && !editing->ignores_objects) snapper_find_targets(&drag->snapper, &editing->editor, context.is_3d);
  drag->snapper.ignores = editing->control_is_down;
  changes_clear(&gesture->changes);
  if (context.objects.count > 0) handle_drag_changes(drag, &context, &gesture->changes);
  array_free(HEAP, context.objects);
}

static bool lies_within(const Tools *tools, ObjectId object, Bounds area) {
  Scene *scene = game_scene(tools->session->game);
  Bounds3 bounds;
  object_bounds(scene, object, &bounds);
  Vec2 at;
  for (int corner = 0; corner < 8; corner++)
    if (!viewport_project(&tools->viewport, object_is_3d(scene, object), bounds3_corner(bounds, corner), &at) ||
        !bounds_contain(area, at))
      return false;
  return true;
}

static void select_within(Tools *tools, Vec2 from, Vec2 to) {
  SceneEditor *editor = &tools->editing.editor;
  const Scene *scene = tools_scene(tools);
  Bounds area = bounds_union((Bounds){from, from}, (Bounds){to, to});
  for (ObjectId id = object_first_child(scene, NO_OBJECT); !id_is_none(id); id = object_next_sibling(scene, id))
    if (lies_within(tools, id, area) && !scene_editor_is_selected(editor, id)) scene_editor_toggle(editor, id);
}

static void write_changes(Tools *tools) {
  EditorTools *editing = &tools->editing;
  if (editing->gesture.changes.count > 0)
    changes_write(&editing->gesture.changes, &editing->editor, (SourceEdit){.kind = SOURCE_SET});
  if (editing->gesture.changes.count > 0 && editing->editor.question.options.count > 0) {
    changes_free(&editing->asked);
    editing->asked = editing->gesture.changes;
    editing->gesture.changes = (PropertyChanges){0};
  }
  editor_end_gesture(tools);
}

static void release(Tools *tools, const WindowEvent *click) {
  Gesture *gesture = &tools->editing.gesture;
  Vec2 pointer = click->pointer;
  editor_follow_pointer(tools, pointer);
  bool clicks_through = gesture->kind == GESTURE_PRESS && gesture->clicks_through;
  ObjectId picked = clicks_through ? pick(tools, pointer, &(Vec3){0}) : NO_OBJECT;
  if (!id_is_none(picked)) press_object(tools, picked, click->shift);
  if (gesture->kind == GESTURE_MARQUEE) select_within(tools, gesture->drag.start, pointer);
  if (gesture->kind == GESTURE_PRESS && !id_is_none(gesture->on_click))
    scene_editor_select(&tools->editing.editor, gesture->on_click);
  write_changes(tools);
}

static bool remove_point(Tools *tools, Vec2 pointer) {
  const Handle *handle = tools->editing.gesture.kind == GESTURE_NONE ? handle_at(tools, pointer) : NULL;
  if (!handle || handle->kind != HANDLE_POINT) return false;
  handle_remove_point(handle, game_scene(tools->session->game), &tools->editing.gesture.changes);
  write_changes(tools);
  return true;
}

bool editor_take_click(Tools *tools, const WindowEvent *click) {
  if (!click->down && click->button == MOUSE_LEFT) release(tools, click);
  if (!click->down || ui_covers(&tools->ui, click->pointer)) return false;
  if (click->button != MOUSE_LEFT) {
    if (click->button != MOUSE_RIGHT || !remove_point(tools, click->pointer))
      tools->drag = (DragTool){.button = click->button, .pointer = click->pointer};
    return true;
  }
  ui_focus(&tools->ui, NULL);
  if (tools->editing.editor.question.obstacle)
    scene_editor_answer(&tools->editing.editor, -1);
  else
    editor_has_choice(tools) ? place(tools, click) : press(tools, click);
  return true;
}
