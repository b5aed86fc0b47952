#include "object_fields.h"

#include "object_index.h"

static const char *set_indexed(Scene *scene, Object *object, ObjectIndex index, const char **field, Value value) {
  const char *old = *field, *text = value.is_nil ? NULL : string_intern(scene, value.string);
  if (text != old) {
    object_index_remove(scene, index, object);
    *field = text;
    object_index_insert(scene, index, object);
  }
  scene_release_interned(scene, old);
  return NULL;
}

const char *object_set_name(Scene *scene, void *object, Value value) {
  return set_indexed(scene, object, OBJECTS_BY_NAME, &((Object *)object)->name, value);
}

const char *object_set_tag(Scene *scene, void *object, Value value) {
  return set_indexed(scene, object, OBJECTS_BY_TAG, &((Object *)object)->tag, value);
}

Value object_get_parent(Scene *scene, void *object) {
  (void)scene;
  return (Value){.object = ((Object *)object)->parent->id};
}

Value object_get_serial(Scene *scene, void *object) {
  (void)scene;
  return (Value){.number = (double)((Object *)object)->serial};
}

void object_apply_active(Scene *scene, void *object) { type_of_object(scene, object)->active_changed(scene, object); }

const char *object_set_parent(Scene *scene, void *owner, Value value) {
  Object *object = owner;
  Object *parent = value.is_nil || id_is_none(value.object) ? scene->root : object_at(scene, value.object);
  if (parent == object->parent) return NULL;
  for (const Object *above = parent; above; above = above->parent) {
    if (above == object) return "an object cannot be put under itself or its own descendant, which would make a cycle";
  }
  return type_of_object(scene, object)->reparent(scene, object, parent);
}
