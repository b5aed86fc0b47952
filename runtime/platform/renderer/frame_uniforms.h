// Works out the numbers that the 3D shaders share: the view, the lights and the cascades of the sun's shadow.
#pragma once

#include "draw_list3.h"
#include "gl/uniforms3.h"
#include "sorter.h"

FrameUniforms frame_uniforms(const DrawList3 *list, const View3 *view, Bounds area, double blend, Sorter *scratch);

// These test a sphere whose centre is relative to the eye.
bool frame_sees(const FrameUniforms *frame, Vec3 center, double radius);
bool cascade_holds(const FrameUniforms *frame, int cascade, Vec3 center, double radius);

static inline Float4 float4_of(Vec3 v, double w) { return (Float4){(float)v.x, (float)v.y, (float)v.z, (float)w}; }
static inline double float4_dot(Float4 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// The bits of a float that is not negative rise with it.
static inline uint32_t distance_order(double distance) {
  float rounded = (float)CLAMP(distance, 0, 1e30) + 0.0F;
  uint32_t bits;
  memcpy(&bits, &rounded, sizeof bits);
  return bits;
}
