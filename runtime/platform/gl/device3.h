// Draws the passes of the 3D world on a Device's target.
#pragma once

#include "device.h"
#include "mesh_buffers.h"
#include "uniforms3.h"

// Instances of one mesh, which are next to each other in the frame's InstanceData.
typedef struct Batch3 {
  DrawMesh mesh; // with a key and its vertices, even if it changes
  bool changes;
  int first, count;
} Batch3;

typedef ARRAY(Batch3) Batches3;

typedef struct Frame3 {
  FrameUniforms uniforms;
  ARRAY(InstanceData) instances;
  Batches3 casters[CASCADE_COUNT], opaque, translucent;
} Frame3;

// A zeroed one is ready, and makes nothing until it first draws.
typedef struct Device3 {
  MeshBufferCache meshes;
  GLuint solid_array, sky_array, instance_buffer, uniform_buffer;
  GLuint shadow_maps, shadow_framebuffer, pixelated_sampler;
} Device3;

void device3_close(Device3 *device3);
// Replaces the device's area. Its target must have a depth buffer.
void device3_draw(Device3 *device3, Device *device, const Frame3 *frame);
