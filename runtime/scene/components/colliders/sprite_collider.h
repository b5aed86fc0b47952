// SpriteCollider2D: a collider in the shape of an image. What it does not set comes from its object's SpriteRenderer.
#pragma once

#include "collider.h"

Outline sprite_collider_outline(const Collider *collider);

// For a SpriteRenderer that has been edited.
void sprite_colliders_follow(Scene *scene, const Object *object);
