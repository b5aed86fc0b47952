#include "layers.h"

#include <string.h>

#include "core/fields.h"
#include "physics_collider.h"
#include "registry/families.h"

typedef struct LayerFamilyState {
  ARRAY(const char *) layers; // names, by number
} LayerFamilyState;

static int index_among(const char *const *names, int count, const char *name) {
  for (int i = 0; i < count; i++) {
    if (strcmp(names[i], name) == 0) return i;
  }
  return -1;
}

bool layers_have_room(const Scene *scene, const char *layer, StringList ignore) {
  LayerFamilyState *state = FAMILY_STATE(scene, layers);
  int room = PHYSICS_MAX_LAYERS - state->layers.count;
  if (ignore.count < room) return true;
  const char *fresh[PHYSICS_MAX_LAYERS];
  int fresh_count = 0;
  for (int i = 0; i <= ignore.count; i++) {
    const char *name = i < ignore.count ? ignore.items[i] : layer;
    if (index_among(state->layers.items, state->layers.count, name) >= 0) continue;
    if (index_among(fresh, fresh_count, name) >= 0) continue;
    if (fresh_count >= room) return false;
    fresh[fresh_count++] = name;
  }
  return true;
}

int layer_number(Scene *scene, const char *name) {
  LayerFamilyState *state = FAMILY_STATE(scene, layers);
  int number = index_among(state->layers.items, state->layers.count, name);
  if (number >= 0) return number;
  array_push(scene->arena, state->layers, string_intern(scene, name));
  return state->layers.count - 1;
}

uint64_t scene_layer_bit(const Scene *scene, const char *name) {
  LayerFamilyState *state = FAMILY_STATE(scene, layers);
  int number = index_among(state->layers.items, state->layers.count, name);
  return number < 0 ? 0 : UINT64_C(1) << number;
}

uint64_t layer_bits(Scene *scene, StringList names) {
  uint64_t bits = 0;
  for (int i = 0; i < names.count; i++) bits |= UINT64_C(1) << layer_number(scene, names.items[i]);
  return bits;
}

static void layers_free(Scene *scene) {
  LayerFamilyState *state = FAMILY_STATE(scene, layers);
  array_each (name, state->layers) scene_release_interned(scene, *name);
  array_free(scene->arena, state->layers);
}

const ComponentFamily family_layers = {
    .state_size = sizeof(LayerFamilyState), .clear = layers_free, .destroy = layers_free};
