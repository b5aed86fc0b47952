// What other 2D components need of characters.
#pragma once

#include "2d/colliders/collider.h"
#include "character/character_state.h"

// Transfers the characters that stand on `old` to `successor`, if that is under their feet, and their touches too.
void characters_replace_ground(Scene *scene, const ColliderComponent *old, const ColliderComponent *successor);
