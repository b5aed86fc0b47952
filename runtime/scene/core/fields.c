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
    [PROPERTY_VIEWPORT] = sizeof(Bounds),    [PROPERTY_SHADER] = sizeof(ShaderInstance *),
    [PROPERTY_SHADERS] = sizeof(ShaderList), [PROPERTY_VECTOR3] = sizeof(Vec3),
    [PROPERTY_SCALE3] = sizeof(Vec3),        [PROPERTY_ROTATION] = sizeof(Quat),
    [PROPERTY_BOUNDS3] = sizeof(Bounds3),    [PROPERTY_AXES] = sizeof(int),
    [PROPERTY_POINTS3] = sizeof(NumberGrid), [PROPERTY_TRIANGLES] = sizeof(NumberGrid),
    [PROPERTY_GRID] = sizeof(NumberGrid),
};

size_t property_type_size(PropertyType type) { return field_sizes[type]; }

static const void **shared_pointer(void *owner, SharedPart part) {
  return (const void **)((char *)owner + part.pointer);
}

// Points the owner to the interned copy of these bytes, or to nothing if `bytes` is NULL.
static void shared_part_set(Scene *scene, void *owner, SharedPart part, const void *bytes) {
  const void **pointer = shared_pointer(owner, part), *old = *pointer;
  *pointer = bytes ? scene_intern(scene, bytes, part.size) : NULL;
  scene_release_interned(scene, old);
}

// All members of Value's union start at the same address as `bounds3`, the largest. A shared part that has not been set
// yet reads as zeros.
static Value field_read(void *owner, const Property *property) {
  const char *holder = property->shared.size ? *shared_pointer(owner, property->shared) : owner;
  Value value = {.bounds3 = {{0, 0, 0}, {0, 0, 0}}};
  if (holder) memcpy(&value.bounds3, holder + property->field, field_sizes[property->type]);
  return value;
}

static void write_into(void *holder, const Property *property, const Value *value) {
  memcpy((char *)holder + property->field, &value->bounds3, field_sizes[property->type]);
}

static void field_write(Scene *scene, void *owner, const Property *property, Value value) {
  if (!property->shared.size) {
    write_into(owner, property, &value);
    return;
  }
  char draft[SHARED_PART_MAX_SIZE];
  memcpy(draft, *shared_pointer(owner, property->shared), property->shared.size);
  write_into(draft, property, &value);
  shared_part_set(scene, owner, property->shared, draft);
}

static bool nil_is_nan(PropertyType type) {
  return type == PROPERTY_NUMBER || type == PROPERTY_INTEGER || type == PROPERTY_VECTOR || type == PROPERTY_RANGE ||
         type == PROPERTY_BOUNDS || type == PROPERTY_VECTOR3 || type == PROPERTY_ROTATION || type == PROPERTY_BOUNDS3;
}

const char *string_intern(Scene *scene, const char *string) { return scene_intern(scene, string, strlen(string) + 1); }

static const char *const *strings_intern(Scene *scene, StringList list) {
  ARRAY(const char *) items = {0};
  for (int i = 0; i < list.count; i++) array_push(HEAP, items, string_intern(scene, list.items[i]));
  const void *shared = scene_intern(scene, (const void *)items.items, (size_t)items.count * sizeof(char *));
  array_free(HEAP, items);
  return (const char *const *)shared;
}

// Converts a value to the form in which a field stores it. A list is filled in member by member, because shared parts
// are compared byte by byte, padding included.
static Value stored_copy(Scene *scene, PropertyType type, Value value) {
  Value stored = {.bounds3 = {{0, 0, 0}, {0, 0, 0}}};
  if (value.is_nil && type == PROPERTY_COLOR) {
    stored.color = NIL_COLOR;
  } else if (value.is_nil) {
    stored.number = nil_is_nan(type) ? NAN : 0;
  } else if (type == PROPERTY_STRING) {
    stored.string = string_intern(scene, value.string);
  } else if (type == PROPERTY_STRINGS) {
    stored.strings.items = strings_intern(scene, value.strings);
    stored.strings.count = value.strings.count;
  } else if (type == PROPERTY_POINTS) {
    stored.points.items = scene_intern(scene, value.points.items, (size_t)value.points.count * sizeof(Vec2));
    stored.points.count = value.points.count;
  } else if (property_type_is_grid(type)) {
    stored.grid = value.grid;
    stored.grid.items = scene_intern(scene, value.grid.items, grid_size(value.grid) * sizeof(double));
  } else if (type == PROPERTY_SHADER) {
    stored.shader = shader_instance_hold(value.shader);
  } else if (type == PROPERTY_SHADERS) {
    for (int i = 0; i < value.shaders.count; i++) shader_instance_hold(value.shaders.items[i]);
    stored.shaders.items = (ShaderInstance *const *)scene_intern(
        scene, (const void *)value.shaders.items, (size_t)value.shaders.count * sizeof(ShaderInstance *));
    stored.shaders.count = value.shaders.count;
  } else {
    stored = value;
  }
  return stored;
}

static void stored_free(Scene *scene, PropertyType type, Value value) {
  if (type == PROPERTY_STRING) scene_release_interned(scene, value.string);
  if (type == PROPERTY_POINTS) scene_release_interned(scene, value.points.items);
  if (property_type_is_grid(type)) scene_release_interned(scene, value.grid.items);
  if (type == PROPERTY_SHADER) shader_instance_release(scene, value.shader);
  if (type == PROPERTY_SHADERS) {
    for (int i = 0; i < value.shaders.count; i++) shader_instance_release(scene, value.shaders.items[i]);
    scene_release_interned(scene, (const void *)value.shaders.items);
  }
  if (type == PROPERTY_STRINGS) {
    for (int i = 0; i < value.strings.count; i++) scene_release_interned(scene, value.strings.items[i]);
    scene_release_interned(scene, (const void *)value.strings.items);
  }
}

static bool check_memory(const Scene *scene, Problem *problem) {
  return !arena_exhausted(scene->arena) || refuse(problem, "the scene is out of memory");
}

static bool check_alive(const Scene *scene, const Property *property, Value value, Problem *problem) {
  if (property->type != PROPERTY_OBJECT || value.is_nil || id_is_none(value.object)) return true;
  if (!object_alive(scene, value.object)) return refuse(problem, "%s cannot be a destroyed object", property->name);
  bool wants_3d = property->flags & PROPERTY_OF_3D;
  return object_is_3d(scene, value.object) == wants_3d ||
         refuse(problem, "%s must be a %s, not a %s", property->name, object_kind_name(wants_3d),
                object_kind_name(!wants_3d));
}

bool fields_accept(const Scene *scene, PropertyTable table, Settings settings, Problem *problem) {
  if (!settings_check(table, settings, problem)) return false;
  for (int i = 0; i < settings.count; i++) {
    if (!check_alive(scene, settings.items[i].property, settings.items[i].value, problem)) return false;
  }
  return check_memory(scene, problem);
}

static const Value *setting_or_default(const Property *property, Settings settings) {
  for (int i = 0; i < settings.count; i++) {
    if (settings.items[i].property == property) return &settings.items[i].value;
  }
  return &property->initial;
}

static const char **name_of(void *owner, const Property *property) {
  return (const char **)((char *)owner + property->name_field);
}

void fields_fill(Scene *scene, void *owner, PropertyTable table, Settings settings) {
  fields_free(scene, owner, table);
  SharedPart part = {0};
  char draft[SHARED_PART_MAX_SIZE] = {0};
  for (int i = 0; i < table.count; i++) {
    const Property *property = &table.items[i];
    if (!property_is_described(property)) continue;
    if (property->shared.size) part = property->shared;
    const Value *value = setting_or_default(property, settings);
    void *holder = property->shared.size ? draft : owner;
    if (value->is_name) *name_of(owner, property) = string_intern(scene, value->string);
    if (value->is_name || value->is_nil || property_type_borrows(property->type)) {
      Value stored = stored_copy(scene, property->type, value->is_name ? NIL_VALUE : *value);
      write_into(holder, property, &stored);
    } else {
      write_into(holder, property, value);
    }
  }
  if (part.size) shared_part_set(scene, owner, part, draft);
}

void fields_free(Scene *scene, void *owner, PropertyTable table) {
  SharedPart part = {0};
  for (int i = 0; i < table.count; i++) {
    const Property *property = &table.items[i];
    if (property->shared.size) part = property->shared;
    if (property_type_borrows(property->type) && property_is_described(property)) {
      stored_free(scene, property->type, field_read(owner, property));
    }
    if (property->flags & PROPERTY_MAY_BE_NAME) {
      scene_release_interned(scene, *name_of(owner, property));
      *name_of(owner, property) = NULL;
    }
  }
  if (part.size) shared_part_set(scene, owner, part, NULL);
}

static bool means_nil(const Scene *scene, const Property *property, Value value) {
  PropertyType type = value_type(property, value);
  switch (type) {
  case PROPERTY_STRING: return !value.string;
  case PROPERTY_SHADER: return !value.shader;
  case PROPERTY_COLOR: return color_is_nil(value.color);
  case PROPERTY_OBJECT: return !object_exists(scene, value.object);
  case PROPERTY_COMPONENT: return !component_exists(scene, value.component);
  case PROPERTY_POINTS3:
  case PROPERTY_TRIANGLES:
  case PROPERTY_GRID: return !value.grid.items && property->initial.is_nil;
  default: return nil_is_nan(type) && isnan(value.number);
  }
}

Value field_get(Scene *scene, void *owner, const Property *property) {
  Value value = property->get ? property->get(scene, owner) : field_read(owner, property);
  return means_nil(scene, property, value) ? NIL_VALUE : value;
}

static const char *field_replace(Scene *scene, void *owner, const Property *property, Value value, OwnerCheck *check) {
  Value old = field_read(owner, property);
  Value stored = stored_copy(scene, property->type, value);
  field_write(scene, owner, property, stored);
  const char *reason = check ? check(scene, owner) : NULL;
  if (reason) field_write(scene, owner, property, old);
  stored_free(scene, property->type, reason ? stored : old);
  if (!reason && property->apply) property->apply(scene, owner);
  return reason;
}

bool field_edit(Scene *scene, void *owner, const Property *property, Value value, OwnerCheck *check, Problem *problem) {
  if (!property_check(property, value, problem) || !check_alive(scene, property, value, problem)) return false;
  if (property_type_borrows(value_type(property, value)) && !check_memory(scene, problem)) return false;
  const char *reason =
      property->set ? property->set(scene, owner, value) : field_replace(scene, owner, property, value, check);
  return !reason || refuse(problem, "%s cannot be set: %s", property->name, reason);
}
