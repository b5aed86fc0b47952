// The state of one slice or shatter. Its arrays are on the heap.
#pragma once

#include "2d/colliders/collider.h"
#include "fragment.h"
#include "object_cutting.h"

// The object that is cut, or a descendant that moves with it.
typedef struct Member {
  Object *object;
  int piece;       // the one that it lies wholly in, or DIVIDED
  bool is_carried; // it has a body of its own, so it and its descendants are left whole
} Member;

enum { DIVIDED = -1, UNPLACED = -2 };

typedef struct CutCollider {
  ColliderComponent *component;
  int member;
} CutCollider;

typedef struct Cutting {
  Scene *scene;
  Object *top;
  Vec2 origin;           // of the fragments' space, in the world
  ARRAY(Member) members; // parents first
  ARRAY(CutCollider) colliders;
  Fragments fragments;
  ARRAY(Object *) pieces; // beside the fragments
} Cutting;

// The fragment that a point of the world is in, or nearest to.
int cutting_piece_at(const Cutting *cutting, Vec2 point);

static inline bool set_parent(Scene *scene, const Object *object, const Object *parent, Problem *problem) {
  return object_set(scene, object->id, property_find(object_properties, "parent"), (Value){.object = parent->id},
                    problem);
}

// pieces.c
// Makes an object for each fragment. If that is refused, it destroys those that it has made.
bool pieces_create(Cutting *cutting, Problem *problem);

// takeover.c
// Hands the pieces the original's motion, its undivided descendants, its joints and its pins.
void pieces_take_over(Cutting *cutting);
