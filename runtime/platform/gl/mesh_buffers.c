#include "mesh_buffers.h"

// Few enough that a mesh which a script replaces in every tick does not fill the memory.
enum { FRAMES_KEPT = 30 };

void mesh_buffer_cache_free(MeshBufferCache *cache) {
  array_free(HEAP, cache->buffers);
  key_map_free(HEAP, &cache->index);
}

void mesh_buffer_cache_advance(MeshBufferCache *cache) {
  cache->frame++;
  for (int i = cache->buffers.count - 1; i >= 0; i--) {
    MeshBuffers *buffers = &cache->buffers.items[i];
    if (buffers->last_frame + FRAMES_KEPT >= cache->frame) continue;
    gl.DeleteBuffers(2, (GLuint[]){buffers->vertices, buffers->corners});
    key_map_remove(&cache->index, buffers->key);
    *buffers = array_pop(cache->buffers);
    if (i < cache->buffers.count) key_map_set(HEAP, &cache->index, buffers->key, i);
  }
}

void mesh_buffer_cache_bind(MeshBufferCache *cache, const DrawMesh *mesh, bool changes) {
  int index = key_map_get(&cache->index, mesh->key);
  bool is_new = index == KEY_MAP_ABSENT;
  if (is_new) {
    GLuint names[2];
    gl.GenBuffers(2, names);
    index = cache->buffers.count;
    array_push(HEAP, cache->buffers, {mesh->key, names[0], names[1], 0});
    key_map_set(HEAP, &cache->index, mesh->key, index);
  }
  MeshBuffers *buffers = &cache->buffers.items[index];
  gl.BindBuffer(GL_ARRAY_BUFFER, buffers->vertices);
  gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->corners);
  if (is_new || (changes && buffers->last_frame != cache->frame)) {
    GLenum usage = changes ? GL_STREAM_DRAW : GL_STATIC_DRAW;
    gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(ModelVertex) * mesh->vertex_count, mesh->vertices, usage);
    gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof(int) * mesh->corner_count, mesh->corners, usage);
  }
  buffers->last_frame = cache->frame;
}
