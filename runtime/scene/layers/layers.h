// Maps the layer names that scripts use to the numbers that physics uses. 2D and 3D share them.
#pragma once

#include "property.h"
#include "scene_layers.h"

#define TOO_MANY_LAYERS "a scene can have at most 64 layers"

// Whether the scene has numbers left for these names.
bool layers_have_room(const Scene *scene, const char *layer, StringList ignore);
// These give a new name the next number. The second returns a bit for each.
int layer_number(Scene *scene, const char *name);
uint64_t layer_bits(Scene *scene, StringList names);
