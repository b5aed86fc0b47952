// What the 3D shaders share. Points are relative to the eye, along the world's axes. The block is a FrameUniforms.
precision highp float;
precision highp int;

const int CASCADES = 3;
const int MAX_LAMPS = 32;

struct Lamp {
  vec4 place;     // and its radius
  vec4 color;     // and the cosine of half its cone
  vec4 direction; // and the reciprocal of the width of its soft edge, as a cosine
};

layout(std140) uniform Frame {
  vec4 right;              // and the slope of the view's side
  vec4 up;                 // and the slope of its top
  vec4 forward;            // and the depth of its near plane
  vec4 sun_axes[3];        // the last one points at the sun
  vec4 cascades[CASCADES]; // the centre along the sun's axes, and the radius
  vec4 sun_color;          // and the reciprocal of half the depth of the shadow maps, or 0 if there are none
  vec4 ambient;            // and the number of lamps
  vec4 background;         // and how much it replaces the sky
  vec4 grid;               // the eye's x and z within a large cell, its height above the grid, and the spacing
  vec4 air;                // the daylight, the reciprocal of the haze's distance, the grid's opacity, and 1 / map size
  Lamp lamps[MAX_LAMPS];
};

vec3 along_sun(vec3 point) {
  return vec3(dot(point, sun_axes[0].xyz), dot(point, sun_axes[1].xyz), dot(point, sun_axes[2].xyz));
}

// From -1 to 1 within a cascade, with z rising away from the sun.
vec3 in_cascade(vec3 sun_point, int cascade) {
  vec3 from_center = sun_point - cascades[cascade].xyz;
  return vec3(from_center.xy / cascades[cascade].w, -from_center.z * sun_color.w);
}

// Close to the sRGB curve, and far cheaper.
vec3 to_linear(vec3 color) { return color * color; }
