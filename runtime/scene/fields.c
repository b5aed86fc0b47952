#include "fields.h"

#include <string.h>

static const size_t field_sizes[] = {
    [PROPERTY_BOOLEAN] = sizeof(bool),       [PROPERTY_NUMBER] = sizeof(double),
    [PROPERTY_INTEGER] = sizeof(double),     [PROPERTY_VECTOR] = sizeof(Vec2),
    [PROPERTY_SCALE] = sizeof(Vec2),         [PROPERTY_RANGE] = sizeof(Vec2),
    [PROPERTY_COLOR] = sizeof(Color),        [PROPERTY_CHOICE] = sizeof(int),
    [PROPERTY_STRING] = sizeof(char *),      [PROPERTY_POINTS] = sizeof(PointList),
    [PROPERTY_STRINGS] = sizeof(StringList), [PROPERTY_BOUNDS] = sizeof(Bounds),
    [PROPERTY_OBJECT] = sizeof(ObjectId),    [PROPERTY_COMPONENT] = sizeof(ComponentId),
};

// Every member of Value starts where its largest, `bounds`, does.
static Value field_read(const void *owner, const Property *property) {
  Value value = {.bounds = {{0, 0}, {0, 0}}};
  memcpy(&value.bounds, (const char *)owner + property->field, field_sizes[property->type]);
  return value;
}

static void field_write(void *owner, const Property *property, Value value) {
  memcpy((char *)owner + property->field, &value.bounds, field_sizes[property->type]);
}

static bool nil_is_nan(PropertyType type) {
  return type == PROPERTY_NUMBER || type == PROPERTY_INTEGER || type == PROPERTY_VECTOR || type == PROPERTY_RANGE ||
         type == PROPERTY_BOUNDS;
}

static void *bytes_copy(Arena *arena, const void *bytes, size_t size) {
  return size ? memcpy(arena_alloc(arena, size), bytes, size) : NULL;
}

static void bytes_free(Arena *arena, const void *bytes, size_t size) {
  if (size) arena_free(arena, (void *)bytes, size);
}

const char *string_copy(Arena *arena, const char *string) { return bytes_copy(arena, string, strlen(string) + 1); }

void string_free(Arena *arena, const char *string) {
  if (string) bytes_free(arena, string, strlen(string) + 1);
}

static StringList strings_copy(Arena *arena, StringList list) {
  const char **items = (const char **)bytes_copy(arena, (const void *)list.items, (size_t)list.count * sizeof(char *));
  for (int i = 0; i < list.count; i++) items[i] = string_copy(arena, list.items[i]);
  return (StringList){items, list.count};
}

// The value as a field keeps it.
static Value stored_copy(Arena *arena, PropertyType type, Value value) {
  if (value.is_nil) return (Value){.bounds = {{nil_is_nan(type) ? NAN : 0, 0}, {0, 0}}};
  if (type == PROPERTY_STRING) value.string = string_copy(arena, value.string);
  if (type == PROPERTY_STRINGS) value.strings = strings_copy(arena, value.strings);
  if (type == PROPERTY_POINTS) {
    value.points.items = bytes_copy(arena, value.points.items, (size_t)value.points.count * sizeof(Vec2));
  }
  return value;
}

static void stored_free(Arena *arena, PropertyType type, Value value) {
  if (type == PROPERTY_STRING) string_free(arena, value.string);
  if (type == PROPERTY_POINTS) bytes_free(arena, value.points.items, (size_t)value.points.count * sizeof(Vec2));
  if (type == PROPERTY_STRINGS) {
    for (int i = 0; i < value.strings.count; i++) string_free(arena, value.strings.items[i]);
    bytes_free(arena, (const void *)value.strings.items, (size_t)value.strings.count * sizeof(char *));
  }
}

static bool takes_memory(PropertyType type) {
  return type == PROPERTY_STRING || type == PROPERTY_STRINGS || type == PROPERTY_POINTS;
}

static bool check_memory(const Scene *scene, Problem *problem) {
  return !arena_exhausted(scene->arena) || refuse(problem, "the scene is out of memory");
}

static bool check_alive(const Scene *scene, const Property *property, Value value, Problem *problem) {
  if (property->type != PROPERTY_OBJECT || value.is_nil || id_is_none(value.object)) return true;
  return object_alive(scene, value.object) || refuse(problem, "%s cannot be a destroyed object", property->name);
}

bool fields_accept(const Scene *scene, PropertyTable table, Settings settings, Problem *problem) {
  if (!settings_check(table, settings, problem)) return false;
  for (int i = 0; i < settings.count; i++) {
    if (!check_alive(scene, settings.items[i].property, settings.items[i].value, problem)) return false;
  }
  return check_memory(scene, problem);
}

static Value setting_or_default(const Property *property, Settings settings) {
  for (int i = 0; i < settings.count; i++) {
    if (settings.items[i].property == property) return settings.items[i].value;
  }
  return property->initial;
}

void fields_fill(Scene *scene, void *owner, PropertyTable table, Settings settings) {
  fields_free(scene, owner, table);
  for (int i = 0; i < table.count; i++) {
    const Property *property = &table.items[i];
    if (!property_is_described(property)) continue;
    field_write(owner, property, stored_copy(scene->arena, property->type, setting_or_default(property, settings)));
  }
}

void fields_free(Scene *scene, void *owner, PropertyTable table) {
  for (int i = 0; i < table.count; i++) {
    const Property *property = &table.items[i];
    if (takes_memory(property->type) && property_is_described(property)) {
      stored_free(scene->arena, property->type, field_read(owner, property));
    }
  }
}

static bool means_nil(const Scene *scene, PropertyType type, Value value) {
  switch (type) {
  case PROPERTY_STRING: return !value.string;
  case PROPERTY_OBJECT: return !object_exists(scene, value.object);
  case PROPERTY_COMPONENT: return !component_exists(scene, value.component);
  default: return nil_is_nan(type) && isnan(value.number);
  }
}

Value field_get(Scene *scene, void *owner, const Property *property) {
  Value value = property->get ? property->get(scene, owner) : field_read(owner, property);
  return means_nil(scene, property->type, value) ? NIL_VALUE : value;
}

static const char *field_replace(Scene *scene, void *owner, const Property *property, Value value, OwnerCheck *check) {
  Value old = field_read(owner, property);
  Value stored = stored_copy(scene->arena, property->type, value);
  field_write(owner, property, stored);
  const char *reason = check ? check(scene, owner) : NULL;
  if (reason) field_write(owner, property, old);
  stored_free(scene->arena, property->type, reason ? stored : old);
  if (!reason && property->apply) property->apply(scene, owner);
  return reason;
}

bool field_edit(Scene *scene, void *owner, const Property *property, Value value, OwnerCheck *check, Problem *problem) {
  if (!property_check(property, value, problem) || !check_alive(scene, property, value, problem)) return false;
  if (takes_memory(property->type) && !check_memory(scene, problem)) return false;
  const char *reason =
      property->set ? property->set(scene, owner, value) : field_replace(scene, owner, property, value, check);
  return !reason || refuse(problem, "%s cannot be set: %s", property->name, reason);
}
