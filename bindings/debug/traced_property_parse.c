// Parses the name of a traced property, and makes every check that needs no running game.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "character.h"
#include "hash.h"
#include "heap.h"
#include "key_map.h"
#include "object.h"
#include "traced_property.h"

void explain_unknown_name(Problem *problem, const char *message, const Suggestion *suggestion) {
  bool near = suggestion->nearest != NULL;
  snprintf(problem->text, sizeof problem->text, "%s '%.50s'%s%.50s%s", message, suggestion->given,
           near ? " (did you mean '" : "", near ? suggestion->nearest : "", near ? "'?)" : "");
}

int trace_key_axis(const TraceKey *key) { return key->name ? coordinate_named(key->name) : MAX_COORDINATES; }

static bool refuse(Problem *problem, const char *why) {
  snprintf(problem->text, sizeof problem->text, "%s", why);
  return false;
}

// Each of these two returns the rest of the text, or NULL if it does not start with a key.
static const char *take_name(TracedProperty *traced, const char *text) {
  int length = (int)strcspn(text, ".[]");
  if (length == 0) return NULL;
  array_push(HEAP, traced->keys, {.name = heap_format("%.*s", length, text)});
  return text + length;
}

static const char *take_key(TracedProperty *traced, const char *text) {
  if (*text == '.') return take_name(traced, text + 1);
  if (*text != '[') return NULL;
  char *end;
  array_push(HEAP, traced->keys, {.index = strtoll(text + 1, &end, 10)});
  return isdigit((unsigned char)end[-1]) && *end == ']' ? end + 1 : NULL;
}

static bool split(TracedProperty *traced, const char *rest) {
  rest = take_name(traced, rest);
  while (rest && *rest) rest = take_key(traced, rest);
  if (!rest) return false;
  char *first = traced->keys.items[0].name;
  if (traced->path && (traced->keys.count == 1 || property_find(object_kind_properties(true), first))) return true;
  traced->component_name = first;
  traced->keys.count--;
  memmove(traced->keys.items, traced->keys.items + 1, (size_t)traced->keys.count * sizeof(TraceKey));
  return traced->keys.count > 0 && traced->keys.items[0].name;
}

static const ComponentType *builtin_type_of(const TracedProperty *traced) {
  for (const ComponentType *const *type = builtin_types(); *type && traced->component_name; type++) {
    const char *name = traced->path ? (*type)->name : (*type)->singleton_name;
    if (name && strcmp(name, traced->component_name) == 0) return *type;
  }
  return NULL;
}

static void look_in(TracedProperty *traced, PropertyTable table, Suggestion *suggestion) {
  if (!traced->property) traced->property = property_find(table, suggestion->given);
  for (int i = 0; i < table.count; i++) suggestion_offer(suggestion, table.items[i].name);
}

int property_axis_count(const Property *property) {
  PropertyType type = property->type;
  if (type == PROPERTY_VECTOR || type == PROPERTY_SCALE || type == PROPERTY_RANGE) return 2;
  return type == PROPERTY_VECTOR3 || type == PROPERTY_SCALE3 ? 3 : type == PROPERTY_ROTATION ? 4 : 0;
}

static bool check_builtin(TracedProperty *traced, Problem *problem) {
  Suggestion suggestion = suggestion_for(traced->keys.items[0].name);
  // Which kind the object is cannot be known yet, and a 3D one has every property and axis that a 2D one has.
  if (!traced->component_name) look_in(traced, object_kind_properties(true), &suggestion);
  for (const ComponentType *const *type = builtin_types(); *type && traced->type; type++)
    if (*type == traced->type || (*type)->base_type == traced->type) look_in(traced, (*type)->properties, &suggestion);
  if (!traced->property) {
    explain_unknown_name(problem, traced->component_name ? "unknown property" : "a GameObject has no property",
                         &suggestion);
    return false;
  }
  PropertyType type = traced->property->type;
  if (type == PROPERTY_COLOR || type == PROPERTY_POINTS || type == PROPERTY_STRINGS || type == PROPERTY_BOUNDS ||
      type == PROPERTY_VIEWPORT || type == PROPERTY_SHADER || type == PROPERTY_SHADERS || type == PROPERTY_BOUNDS3 ||
      type == PROPERTY_AXES || property_type_is_grid(type))
    return refuse(problem, "only numbers, vectors, booleans, strings and objects can be traced");
  if (traced->keys.count == 1) return true;
  int axes = property_axis_count(traced->property);
  if (axes == 0) return refuse(problem, "that property has no fields");
  return (traced->keys.count == 2 && trace_key_axis(&traced->keys.items[1]) < axes) ||
         refuse(problem, axes == 2   ? "a vector has only the fields x and y"
                         : axes == 3 ? "a vector has only the fields x, y and, in 3D, z"
                                     : "a rotation in 3D has only the fields x, y, z and w");
}

TracedProperty *traced_property_create(const char *name, Problem *problem) {
  TracedProperty *traced = heap_alloc(sizeof *traced);
  traced->name = heap_format("%s", name);
  const char *slash = strrchr(name, '/');
  if (slash) traced->path = heap_format("%.*s", (int)(slash - name), name);
  if (!split(traced, slash ? slash + 1 : name)) {
    refuse(problem, "write OBJECT/property, OBJECT/Component.property or System.property");
  } else {
    traced->type = builtin_type_of(traced);
    if ((traced->component_name && !traced->type) || check_builtin(traced, problem)) return traced;
  }
  traced_property_destroy(traced);
  return NULL;
}

static bool may_move(const Scene *scene, ObjectId object) {
  for (ComponentId id = component_first(scene, object); !id_is_none(id); id = component_next(scene, id))
    if (type_is_rigidbody(component_type(scene, id)) || component_is(scene, id, &character_type) ||
        component_is(scene, id, &character3_type) || component_is(scene, id, &script_type))
      return true;
  return false;
}

static void add_pose(TracedProperties *list, ObjectId object, const char *object_name) {
  static const char *const properties[] = {"worldPosition", "worldRotation"};
  for (size_t i = 0; i < COUNT_OF(properties); i++) {
    char *name = heap_format("%s/%s", object_name, properties[i]);
    array_push(HEAP, *list, traced_property_create(name, &(Problem){0}));
    array_last(*list)->object = object;
    free(name);
  }
}

void traced_properties_add_defaults(TracedProperties *list, Game *game) {
  const Scene *scene = game_scene(game);
  const char *unnamed = property_find(object_properties, "name")->initial.string;
  KeyMap names = {0};
  for (ObjectId id = object_next_created(scene, NO_OBJECT); !id_is_none(id); id = object_next_created(scene, id)) {
    const char *name = object_name(scene, id);
    uint64_t key = hash_text(0, name) | 1; // A KeyMap's key must not be zero.
    if (strcmp(name, unnamed) == 0 || !may_move(scene, id) || key_map_get(&names, key) != KEY_MAP_ABSENT) continue;
    key_map_set(HEAP, &names, key, 0);
    add_pose(list, id, name);
  }
  key_map_free(HEAP, &names);
}

void traced_property_destroy(TracedProperty *traced) {
  array_each (key, traced->keys) free(key->name);
  array_free(HEAP, traced->keys);
  free(traced->name);
  free(traced->path);
  free(traced->component_name);
  free(traced);
}

const char *traced_property_name(const TracedProperty *traced) { return traced->name; }

int traced_property_columns(const TracedProperty *traced) {
  const Property *property = traced->property;
  if (property && !traced->component_name && property_find(object_properties, property->name))
    property = property_find(object_properties, property->name);
  return property && traced->keys.count == 1 ? MAX(property_axis_count(property), 1) : 1;
}
