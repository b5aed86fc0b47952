// Draws batches of quads and of particles on render targets.
#pragma once

#include "draw_effects.h"
#include "programs.h"
#include "target.h"
#include "textures.h"
#include "vertex.h"

// The renderer's own ways of blending, which follow those of BlendMode.
enum {
  BLEND_REPLACE = BLEND_MODE_COUNT,
  BLEND_OCCLUDE,  // adds to the alpha alone
  BLEND_LIGHT,    // adds colour where the alpha is low, and then clears the alpha
  BLEND_LIGHT_MAP // multiplies by twice the colour, so that a light map can brighten
};

// What all the quads of a batch share.
typedef struct DrawState {
  ProgramKind program;
  int blend;
  Texture texture; // its handle is 0 if there is none
  bool nearest;    // the texture is not filtered
  Material material;
} DrawState;

typedef struct Device {
  ProgramCache programs;
  TextureCache textures;
  GLuint quad_array, particle_array, quad_buffer, particle_buffer;
  GLuint smooth_sampler, nearest_sampler, repeating_sampler;
  const Target *target;
  Bounds area;      // of the target, outside of which nothing is drawn
  double time;      // for shaders
  int draw_calls;   // since the caller last cleared these two
  double driver_ms; // the processor time that this thread spent in OpenGL
} Device;

// The context must be current from the first of these to the second.
void device_open(Device *device);
void device_close(Device *device);
GLuint device_create_sampler(GLint minifying, GLint magnifying, GLint wrap);

void device_set_target(Device *device, const Target *target, Bounds area);
// Makes OpenGL draw on the target and the area again, after something else has drawn elsewhere.
void device_bind_target(const Device *device);
// Fills the area.
void device_clear(Device *device, Color color);
// As target_resolve, and the device's target stays set.
void device_resolve(Device *device, const Target *from, Target *to);

void device_draw_quads(Device *device, const DrawState *state, const QuadVertex *vertices, int quad_count);
// `to_pixels` takes a point relative to the emitter's origin.
void device_draw_particles(Device *device, const DrawState *state, const DrawEmitter *emitter, Affine to_pixels,
                           double time);
