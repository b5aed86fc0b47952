// Deferred destruction: what happens to destroyed objects and components at the end of a tick.
#include "stable_sort.h"
#include "state.h"

static int compare_creation(const void *a, const void *b) {
  int64_t first = (*(Component *const *)a)->serial, second = (*(Component *const *)b)->serial;
  return (first > second) - (first < second);
}

// The callbacks may destroy more components. Those come after the current ones, again in creation order.
int run_destroy_callbacks(Scene *scene, const ScriptHost *host, int done) {
  for (int sorted = done;; done++) {
    FAMILIES_CALL(scene, deliver_events, scene, host);
    if (done == scene->destroyed_components.count) return done;
    if (done == sorted) {
      sorted = scene->destroyed_components.count;
      stable_sort((void *)(scene->destroyed_components.items + done), (size_t)(sorted - done), sizeof(Component *),
                  compare_creation);
    }
    Component *component = scene->destroyed_components.items[done];
    FAMILIES_CALL(scene, component_destroyed, scene, host, component);
  }
}

static bool is_retained(const Component *component) {
  return component->type->hooks->is_retained && component->type->hooks->is_retained(component);
}

// The host is told about all of them before any is freed, because it may read one destroyed thing through another.
void release_destroyed(Scene *scene, const ScriptHost *host) {
  array_each (component, scene->destroyed_components)
    if (!is_retained(*component)) host->release_component(host->context, (*component)->id);
  array_each (object, scene->destroyed_objects) host->release_object(host->context, (*object)->id);
  int kept = 0;
  array_each (component, scene->destroyed_components) {
    if (is_retained(*component)) {
      scene->destroyed_components.items[kept++] = *component;
    } else {
      component_release(scene, *component);
    }
  }
  array_each (object, scene->destroyed_objects) object_release(scene, *object);
  scene->destroyed_components.count = kept;
  scene->destroyed_objects.count = 0;
}
