// What depends on an object from outside it.
#pragma once

#include "state.h"

// Links a component to another object that it depends on, as a joint does to its connected object. The component is
// synced whenever that object is, and is destroyed with it.
typedef struct Connection {
  Component *component;
  LINK(struct Connection) link;
} Connection;

typedef LIST(Connection) Connections;

static inline void connections_sync(Scene *scene, const Object *object, const Connections *connections) {
  for (Connection *connection = connections->first, *next; connection; connection = next) {
    next = connection->link.next;
    Component *component = connection->component;
    if (object->destroyed && !component->destroyed) {
      component_destroy(scene, component->id);
    } else {
      component->type->hooks->sync(scene, component);
    }
  }
}
