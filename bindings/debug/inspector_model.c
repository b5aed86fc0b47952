// Builds the rows of one subject: a heading for each component, with its properties or fields beneath.
#include "inspector_model.h"

#include <stdlib.h>

#include "component_ref.h"
#include "game/game_state.h"
#include "game_edit.h"
#include "hash.h"
#include "heap.h"
#include "model/instances.h"
#include "timer_rows.h"

// A longer value would not fit in the field that edits it.
enum { MAX_LITERAL_LENGTH = 4000, PREVIEW_BYTES = 80 };

// The lowest bit is set because a KeyMap's key must not be zero.
static uint64_t key_beneath(uint64_t parent, const char *label) { return hash_text(parent, label) | 1; }

static char *field_beneath(const InspectorRow *parent, const char *label) {
  if (parent->kind == ROW_HEADING) return heap_format("%s", label);
  return parent->field ? heap_format("%s%s%s", parent->field, label[0] == '[' ? "" : ".", label) : NULL;
}

InspectorRow *inspector_model_add(InspectorModel *model, int parent, char *label, bool editable) {
  const InspectorRow *above = &model->rows.items[parent];
  array_push(HEAP, model->rows,
             {.depth = above->depth + 1,
              .key = key_beneath(above->key, label),
              .component = above->component,
              .field = editable ? field_beneath(above, label) : NULL,
              .label = label,
              .min = -INFINITY,
              .max = INFINITY});
  return &array_last(model->rows);
}

bool inspector_model_is_toggled(const InspectorModel *model, const InspectorRow *row) {
  return key_map_get(&model->toggled, row->key) != KEY_MAP_ABSENT;
}

void inspector_model_toggle(InspectorModel *model, const InspectorRow *row) {
  if (inspector_model_is_toggled(model, row)) {
    key_map_remove(&model->toggled, row->key);
  } else {
    key_map_set(HEAP, &model->toggled, row->key, 0);
  }
}

void row_show_boolean(InspectorRow *row, bool value) {
  row->kind = ROW_BOOLEAN;
  row->on = value;
  row->lua = literal_of_boolean(value);
}

void row_show_vector(InspectorRow *row, Coordinates vector) {
  row->kind = ROW_VECTOR;
  row->lua = literal_of_coordinates(vector);
  if (vector.count == 4) vector = vec3_coordinates(quat_to_euler(coordinates_quat(vector)));
  row->axes = vector.count;
  memcpy(row->numbers, vector.at, sizeof row->numbers);
}

void row_show_opaque(InspectorRow *row, char *text) {
  row->kind = ROW_OPAQUE;
  row->text = text;
  free(row->field);
  row->field = NULL;
}

void row_show_literal(InspectorRow *row, char *lua) {
  row->lua = lua;
  if (strlen(lua) > MAX_LITERAL_LENGTH) {
    row_show_opaque(row, heap_format("%.*s", PREVIEW_BYTES, lua));
    return;
  }
  row->kind = ROW_LITERAL;
  row->text = heap_format("%s", lua);
}

void row_show_string(InspectorRow *row, const char *bytes, size_t length) {
  if (length > MAX_LITERAL_LENGTH) {
    row_show_opaque(row, heap_format("a string of %zu bytes", length));
    return;
  }
  char *lua = literal_of_string(bytes, length);
  if (strlen(lua) > length + strlen("\"\"")) { // it needs escapes
    row_show_literal(row, lua);
    return;
  }
  row->kind = ROW_STRING;
  row->lua = lua;
  row->text = heap_format("%s", bytes);
}

void row_show_object(InspectorRow *row, const Scene *scene, ObjectId object) {
  bool alive = object_alive(scene, object);
  row_show_opaque(row, heap_format("%s", alive ? object_name(scene, object) : "destroyed"));
  if (alive) row->link = object;
}

void row_show_component(InspectorRow *row, lua_State *L, ComponentId component) {
  const Scene *scene = scene_of(L);
  if (!component_alive(scene, component)) {
    row_show_object(row, scene, NO_OBJECT);
    return;
  }
  const char *name = component_ref_name(L, component_ref_of(scene, component));
  row->link = component_object(scene, component);
  row_show_opaque(row, id_is_none(row->link) ? heap_format("%s", name)
                                             : heap_format("%s of %s", name, object_name(scene, row->link)));
}

// Returns whether the heading is expanded.
static bool add_heading(InspectorModel *model, const char *name, int component) {
  InspectorRow row = {.kind = ROW_HEADING,
                      .key = key_beneath((uint64_t)component, name),
                      .component = component,
                      .label = heap_format("%s", name)};
  row.on = !inspector_model_is_toggled(model, &row);
  array_push(HEAP, model->rows, row);
  return row.on;
}

static void add_component(InspectorModel *model, lua_State *L, ComponentRef ref, int position) {
  int heading = model->rows.count;
  if (!add_heading(model, component_ref_name(L, ref), position)) return;
  if (ref.slot) {
    row_show_boolean(inspector_model_add(model, heading, heap_format("enabled"), true),
                     instance_at(L, ref.slot)->enabled);
    inspector_model_add_fields(model, heading, L, ref.slot);
    inspector_model_add_timers(model, heading, L, ref.slot);
    return;
  }
  PropertyTable table = component_type(scene_of(L), ref.builtin)->properties;
  for (const Property *property = table.items; property < table.items + table.count; property++)
    inspector_model_add_property(model, heading, L, property, component_get(scene_of(L), ref.builtin, property));
}

static void add_object(InspectorModel *model, lua_State *L, ObjectId object) {
  Scene *scene = scene_of(L);
  PropertyTable table = object_property_table(scene, object);
  if (add_heading(model, object_kind_name(object_is_3d(scene, object)), EDIT_OBJECT_ITSELF))
    for (const Property *property = table.items; property < table.items + table.count; property++)
      inspector_model_add_property(model, 0, L, property, object_get(scene, object, property));
  int position = 0;
  for (ComponentId id = component_first(scene, object); !id_is_none(id); id = component_next(scene, id))
    add_component(model, L, component_ref_of(scene, id), position++);
}

char *row_release(InspectorRow *row) {
  free(row->field);
  free(row->label);
  free(row->text);
  return row->lua;
}

static void clear_rows(InspectorModel *model) {
  array_each (row, model->rows) free(row_release(row));
  model->rows.count = 0;
}

void inspector_model_read(InspectorModel *model, Game *game, Subject subject) {
  lua_State *L = game->inspection_thread;
  clear_rows(model);
  if (!subject_summary(game, subject).name) return;
  if (id_is_none(subject.object)) {
    add_component(model, L, component_ref_at(L, NO_OBJECT, subject.component), subject.component);
  } else {
    add_object(model, L, subject.object);
  }
}

void inspector_model_free(InspectorModel *model) {
  clear_rows(model);
  array_free(HEAP, model->rows);
  key_map_free(HEAP, &model->toggled);
}
