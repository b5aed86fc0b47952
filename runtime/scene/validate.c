// The invariants of a scene, for tests.
#include "state.h"

#define REQUIRE(condition, message)                                                                                    \
  if (!(condition)) return message

static const char *check_object(Scene *scene, const Object *object, int *component_count) {
  const Object *parent = object->local.parent;
  REQUIRE(!object->destroyed && !parent->destroyed && object_alive(scene, object->id), "a dead object is listed");
  REQUIRE(object->depth == parent->depth + 1, "an object's depth is wrong");
  REQUIRE(object->live == (object->local.active && parent->live), "an object and its parent disagree on being active");
  Pose pose = object_world_pose(scene, object->id);
  REQUIRE(isfinite(pose.position.x + pose.position.y + pose.rotation), "an object's pose is not finite");
  list_each (child, object->children, sibling)
    REQUIRE(child->local.parent == object && !child->destroyed, "an object lists a child that is not its own");
  list_each (component, object->components, sibling) {
    REQUIRE(component->object == object && !component->destroyed, "an object lists a component that is not its own");
    REQUIRE(!component->running || (component->enabled && object->live), "a component runs while it is switched off");
    ++*component_count;
  }
  return NULL;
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
  return physics_world_validate(scene->world);
}
