// Layers by their names.
#pragma once

#include "scene_ids.h"

// Zero for a layer that no collider has named.
uint64_t scene_layer_bit(const Scene *scene, const char *name);

// What a query may find.
typedef struct SceneFilter {
  uint64_t ignored_layers; // as scene_layer_bit gives them
  ObjectId exclude;        // with its descendants; or NO_OBJECT
  bool triggers, inside;
} SceneFilter;
