// The invariants of a scene, for tests.
#include "state.h"

#define REQUIRE(condition, message)                                                                                    \
  if (!(condition)) return message

static const char *check_object(Scene *scene, const Object *object, int *component_count) {
  const Object *parent = object->parent;
  REQUIRE(!object->destroyed && !parent->destroyed && object_alive(scene, object->id), "a dead object is listed");
  REQUIRE(object->depth == parent->depth + 1, "an object's depth is wrong");
  REQUIRE(object->active_in_hierarchy == (object->active && parent->active_in_hierarchy),
          "an object and its parent disagree on being active");
  list_each (child, object->children, sibling)
    REQUIRE(child->parent == object && !child->destroyed, "an object lists a child that is not its own");
  list_each (component, object->components, sibling) {
    REQUIRE(component->object == object && !component->destroyed, "an object lists a component that is not its own");
    REQUIRE(!component->running || (component->enabled && object->active_in_hierarchy),
            "a component runs while it is switched off");
    ++*component_count;
  }
  return type_of_object(scene, object)->validate(scene, object);
}

const char *scene_validate(Scene *scene) {
  int objects = 0, components = 0;
  list_each (object, scene->objects, created) {
    const char *fault = check_object(scene, object, &components);
    if (fault) return fault;
    objects++;
  }
  list_each (component, scene->components, created) components -= component->object != NULL;
  REQUIRE(objects == scene->object_count, "the objects are miscounted");
  REQUIRE(components == 0, "a component is on no object");
  for (int i = 0; i < scene->family_count; i++) {
    const char *fault = scene->families[i]->validate ? scene->families[i]->validate(scene) : NULL;
    if (fault) return fault;
  }
  return NULL;
}
