// Adding, editing and destroying a component of any type.
#include "fields.h"

static ComponentId id_of(const Component *component) { return component ? component->id : NO_COMPONENT; }

Component *component_create(Scene *scene, const ComponentType *type, Settings settings) {
  Component *component = arena_alloc(scene->arena, type->hooks->size);
  component->type = type;
  component->serial = ++scene->last_component_serial;
  id_table_add(scene->arena, &scene->component_ids, component);
  fields_fill(scene, component, type->properties, settings);
  return component;
}

void component_release(Scene *scene, Component *component) {
  if (component->type->hooks->release) component->type->hooks->release(scene, component);
  id_table_remove(&scene->component_ids, component);
  fields_free(scene, component, component->type->properties);
  arena_free(scene->arena, component, component->type->hooks->size);
}

void component_sync(Scene *scene, Component *component) {
  component->running = component->enabled && !component->destroyed && component->object->active_in_hierarchy;
  if (component->type->hooks->sync) component->type->hooks->sync(scene, component);
}

static void sync_with_dependents(Scene *scene, Component *component) {
  const ComponentHooks *hooks = component->type->hooks;
  (hooks->sync_with_dependents ? hooks->sync_with_dependents : component_sync)(scene, component);
}

static const char *check_component(const Scene *scene, const void *owner) {
  const Component *component = owner;
  const ComponentHooks *hooks = component->type->hooks;
  const char *reason = hooks->check ? hooks->check(scene, component) : NULL;
  return reason || !hooks->check_fit ? reason : hooks->check_fit(component);
}

bool component_type_fits(const ComponentType *type, bool is_3d, Problem *problem) {
  if (type->space == SPACE_ANY || (type->space == SPACE_3D) == is_3d) return true;
  return refuse(problem, "%s is %s, so it belongs on a %s and not on a %s", type->name, is_3d ? "2D" : "3D",
                object_kind_name(!is_3d), object_kind_name(is_3d));
}

bool component_add(Scene *scene, ObjectId object, const ComponentType *type, Settings settings, ComponentId *added,
                   Problem *problem) {
  if (!type->hooks || type->singleton_name) return refuse(problem, "%s cannot be put on an object", type->name);
  if (!component_type_fits(type, object_is_3d(scene, object), problem)) return false;
  if (!fields_accept(scene, type->properties, settings, problem)) return false;

  Component *component = component_create(scene, type, settings);
  component->object = object_for_edit(scene, object);
  const char *reason = check_component(scene, component);
  if (reason) {
    refuse(problem, "%s", reason); // copied first, because the text may be stored in the component
    component_release(scene, component);
    return false;
  }

  list_append(component->object->components, component, sibling);
  list_append(scene->components, component, created);
  sync_with_dependents(scene, component);
  *added = component->id;
  component_finish_spawn(scene, component->id);
  return true;
}

void component_finish_spawn(Scene *scene, ComponentId id) {
  Component *component = component_at(scene, id);
  if (component->type->hooks->finish) component->type->hooks->finish(scene, component);
}

void component_mark_destroyed(Scene *scene, Component *component) {
  component->destroyed = true;
  list_remove(scene->components, component, created);
  array_push(scene->arena, scene->destroyed_components, component);
}

void component_destroy(Scene *scene, ComponentId id) {
  if (!component_alive(scene, id)) return;
  Component *component = component_at(scene, id);
  component_mark_destroyed(scene, component);
  sync_with_dependents(scene, component);
  list_remove(component->object->components, component, sibling);
}

const char *component_set_enabled(Scene *scene, void *owner, Value value) {
  Component *component = owner;
  if (component->enabled == value.boolean) return NULL;
  component->enabled = value.boolean;
  sync_with_dependents(scene, component);
  return NULL;
}

bool component_exists(const Scene *scene, ComponentId id) { return component_lookup(scene, id) != NULL; }

bool component_alive(const Scene *scene, ComponentId id) {
  const Component *component = component_lookup(scene, id);
  return component && !component->destroyed;
}

bool component_running(const Scene *scene, ComponentId id) {
  const Component *component = component_lookup(scene, id);
  return component && component->running;
}

Value component_get(Scene *scene, ComponentId id, const Property *property) {
  return field_get(scene, component_at(scene, id), property);
}

Value component_peek(Scene *scene, ComponentId id, const Property *property) {
  Component *component = component_lookup(scene, id);
  return component ? field_get_plain(scene, component, property) : NIL_VALUE;
}

bool component_set(Scene *scene, ComponentId id, const Property *property, Value value, Problem *problem) {
  Component *component = component_at(scene, id);
  if (component->destroyed) fatal("internal error: a destroyed component was edited");
  if (!field_edit(scene, component, property, value, check_component, problem)) return false;
  if (component->type->hooks->edited) component->type->hooks->edited(scene, component);
  return true;
}

const ComponentType *component_type(const Scene *scene, ComponentId id) { return component_at(scene, id)->type; }

bool component_is(const Scene *scene, ComponentId id, const ComponentType *type) {
  const ComponentType *own = component_type(scene, id);
  return own == type || own->base_type == type;
}

ObjectId component_object(const Scene *scene, ComponentId id) {
  const Object *object = component_at(scene, id)->object;
  return object ? object->id : NO_OBJECT;
}

ComponentId component_first(const Scene *scene, ObjectId object) {
  return id_of(object_at(scene, object)->components.first);
}

ComponentId component_sibling_of_type(const Scene *scene, ComponentId id, const ComponentType *type) {
  const Component *component = component_at(scene, id)->object->components.first;
  while (component && component->type != type && component->type->base_type != type)
    component = component->sibling.next;
  return id_of(component);
}

ComponentId component_next(const Scene *scene, ComponentId id) { return id_of(component_at(scene, id)->sibling.next); }

ComponentId component_next_created(const Scene *scene, ComponentId id) {
  return id_of(id_is_none(id) ? scene->components.first : component_at(scene, id)->created.next);
}
