// Creating and destroying objects, and walking the hierarchy.
#include "fields.h"
#include "object_index.h"

static ObjectId id_of(const Object *object) { return object ? object->id : NO_OBJECT; }

Object *object_for_edit(Scene *scene, ObjectId id) {
  Object *object = object_at(scene, id);
  if (object->destroyed) fatal("internal error: a destroyed object was edited");
  return object;
}

void object_release(Scene *scene, Object *object) {
  if (!id_is_none(object->id)) id_table_remove(&scene->object_ids, object);
  const ObjectType *type = type_of_object(scene, object);
  fields_free(scene, object, *type->properties);
  if (type->release) type->release(scene, object);
  arena_free(scene->arena, object, type->size);
}

static bool create(Scene *scene, bool is_3d, ObjectId parent, Settings settings, ObjectId *created, Problem *problem) {
  const ObjectType *type = scene->object_types[is_3d];
  if (scene->object_count >= SCENE_MAX_OBJECTS) return refuse(problem, "a scene can hold at most 1,000,000 objects");
  if (!id_is_none(parent) && object_is_3d(scene, parent) != is_3d)
    return refuse(problem, "a %s cannot be the child of a %s", object_kind_name(is_3d), object_kind_name(!is_3d));
  if (!fields_accept(scene, *type->properties, settings, problem)) return false;

  Object *object = arena_alloc(scene->arena, type->size);
  object->is_3d = is_3d;
  fields_fill(scene, object, *type->properties, settings);
  object->parent = id_is_none(parent) ? scene->root : object_for_edit(scene, parent);
  const char *reason = type->start(scene, object);
  if (reason) {
    object_release(scene, object);
    return refuse(problem, "%s", reason);
  }

  id_table_add(scene->arena, &scene->object_ids, object);
  object->serial = ++scene->last_serial;
  list_append(object->parent->children, object, sibling);
  list_append(scene->objects, object, created);
  for (ObjectIndex index = 0; index < OBJECT_INDEX_COUNT; index++) object_index_insert(scene, index, object);
  scene->object_count++;
  *created = object->id;
  return true;
}

bool object_create(Scene *scene, ObjectId parent, Settings settings, ObjectId *created, Problem *problem) {
  return create(scene, false, parent, settings, created, problem);
}

bool object3_create(Scene *scene, ObjectId parent, Settings settings, ObjectId *created, Problem *problem) {
  return create(scene, true, parent, settings, created, problem);
}

bool object_is_3d(const Scene *scene, ObjectId id) { return object_at(scene, id)->is_3d; }

PropertyTable object_property_table(const Scene *scene, ObjectId id) {
  return *type_of_object(scene, object_at(scene, id))->properties;
}

void object_finish_spawn(Scene *scene, ObjectId id) {
  Object *top = object_for_edit(scene, id);
  subtree_each (object, top) {
    list_each (component, object->components, sibling) component_finish_spawn(scene, component->id);
  }
}

void object_destroy(Scene *scene, ObjectId id) {
  if (!object_alive(scene, id)) return;
  Object *top = object_at(scene, id);
  subtree_each (object, top) {
    object->destroyed = true;
    list_remove(scene->objects, object, created);
    for (ObjectIndex index = 0; index < OBJECT_INDEX_COUNT; index++) object_index_remove(scene, index, object);
    scene->object_count--;
    array_push(scene->arena, scene->destroyed_objects, object);
    list_each (component, object->components, sibling) component_mark_destroyed(scene, component);
  }
  list_remove(top->parent->children, top, sibling);
  type_of_object(scene, top)->destroyed(scene, top);
}

bool object_exists(const Scene *scene, ObjectId id) { return object_lookup(scene, id) != NULL; }

bool object_alive(const Scene *scene, ObjectId id) {
  const Object *object = object_lookup(scene, id);
  return object && !object->destroyed;
}

Value object_get(Scene *scene, ObjectId id, const Property *property) {
  return field_get(scene, object_at(scene, id), property);
}

Value object_peek(Scene *scene, ObjectId id, const Property *property) {
  Object *object = object_lookup(scene, id);
  return object ? field_get_plain(scene, object, property) : NIL_VALUE;
}

bool object_set(Scene *scene, ObjectId id, const Property *property, Value value, Problem *problem) {
  return field_edit(scene, object_for_edit(scene, id), property, value, NULL, problem);
}

const char *object_name(const Scene *scene, ObjectId id) { return object_at(scene, id)->name; }
const char *object_tag(const Scene *scene, ObjectId id) { return object_at(scene, id)->tag; }
int64_t object_serial(const Scene *scene, ObjectId id) { return object_at(scene, id)->serial; }

ObjectId object_with_serial(const Scene *scene, int64_t serial) {
  ObjectId id = object_next_created(scene, NO_OBJECT);
  while (!id_is_none(id) && object_serial(scene, id) != serial) id = object_next_created(scene, id);
  return id;
}

ObjectId object_parent(const Scene *scene, ObjectId id) { return object_at(scene, id)->parent->id; }

ObjectId object_first_child(const Scene *scene, ObjectId id) {
  return id_of(object_or_root(scene, id)->children.first);
}

ObjectId object_next_sibling(const Scene *scene, ObjectId id) { return id_of(object_at(scene, id)->sibling.next); }

ObjectId object_next_within(const Scene *scene, ObjectId top, ObjectId id) {
  return id_of(subtree_next(object_at(scene, top), object_at(scene, id)));
}

ObjectId object_next_created(const Scene *scene, ObjectId id) {
  return id_of(id_is_none(id) ? scene->objects.first : object_at(scene, id)->created.next);
}
