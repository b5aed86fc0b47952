// The vertex and index buffers of the 3D meshes that have been drawn lately.
#pragma once

#include "api.h"
#include "draw_list3.h"
#include "key_map.h"

typedef struct MeshBuffers {
  uint64_t key;
  GLuint vertices, corners;
  int64_t last_frame; // in which it was drawn
} MeshBuffers;

// A zeroed cache is empty.
typedef struct MeshBufferCache {
  ARRAY(MeshBuffers) buffers;
  KeyMap index;
  int64_t frame;
} MeshBufferCache;

void mesh_buffer_cache_free(MeshBufferCache *cache);
// Starts a frame, and deletes the buffers that have not been used for a while.
void mesh_buffer_cache_advance(MeshBufferCache *cache);
// Binds the mesh's buffers, and fills them if they are new. A mesh that changes in each tick needs a key for its place
// in the list, and `changes`, which has it filled once in each frame.
void mesh_buffer_cache_bind(MeshBufferCache *cache, const DrawMesh *mesh, bool changes);
