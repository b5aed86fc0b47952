// Adjacency lists: for each particle, the links or the pins that refer to it.
#pragma once

#include "array.h"

// A view of an array of links or of pins. Each item begins with `ends` ints, which are the indices of its particles.
typedef struct ParticleRefs {
  void *items;
  int count;
  size_t item_size;
  int ends;
} ParticleRefs;

// There is a node for each end of each item. Nodes are numbered from 1, and 0 stands for none.
typedef struct AdjacencyNode {
  int previous, next;
} AdjacencyNode;

// A zeroed one is empty.
typedef struct Adjacency {
  IntArray first_nodes; // by particle
  ARRAY(AdjacencyNode) nodes;
} Adjacency;

// Takes in the particles and the items that were appended since the last call.
void adjacency_extend(Arena *arena, Adjacency *adjacency, ParticleRefs refs, int particle_count);
// Removes the items that refer to a particle, and changes those of the last particle to refer to it instead. Items go
// from the highest index down, and each is replaced by the last item. Returns how many are left.
int adjacency_remove_particle(Adjacency *adjacency, ParticleRefs refs, int particle);
void adjacency_free(Arena *arena, Adjacency *adjacency);
