// Fills a quad in one of the modes of vertex.h. With PG_EFFECT, a game's shader follows this text.
precision highp float;
precision highp int;

const float PG_IMAGE = 1.0, PG_HARD_IMAGE = 2.0, PG_BOX = 3.0, PG_RING = 4.0, PG_RIMMED_BOX = 5.0, PG_WHEEL = 6.0;

uniform vec4 pg_sizes;
uniform highp sampler2D pg_texture;

in vec2 pg_uv;
in vec4 pg_color;
flat in vec4 pg_shape;
flat in vec4 pg_frame;
flat in vec2 pg_fill; // the detail and the mode
out vec4 pg_result;

bool pg_isImage() { return pg_fill.y == PG_IMAGE || pg_fill.y == PG_HARD_IMAGE; }

vec4 pg_premultiplied(vec4 color) {
  color = clamp(color, 0.0, 1.0);
  return vec4(color.rgb * color.a, color.a);
}

// The signed distance from the edge of the rounded box, which is negative inside it.
float pg_distance(vec2 point) {
  vec2 beyond = abs(point) - pg_shape.xy + pg_shape.z;
  return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - pg_shape.z;
}

// How much of a pixel lies within `reach` of the centre of a strip, for edges that fade over `softness`.
float pg_strip(float offset, float reach, float softness) {
  return smoothstep(-softness, softness, reach - offset) - smoothstep(-softness, softness, -reach - offset);
}

float pg_coverage() {
  if (pg_fill.y == PG_HARD_IMAGE) {
    const float overlap = 1.0 / 256.0; // of a texel, so that rounding opens no crack between tiles
    return float(all(greaterThan(pg_uv, pg_frame.xy - overlap)) && all(lessThan(pg_uv, pg_frame.zw + overlap)));
  }
  if (pg_fill.y < PG_BOX || pg_shape.w == 0.0) return 1.0;
  float reach = pg_fill.y == PG_RING ? pg_fill.x / 2.0 : min(pg_shape.x, pg_shape.y);
  return pg_strip(pg_distance(pg_uv) + (pg_fill.y == PG_RING ? 0.0 : reach), reach, pg_shape.w / 2.0);
}

// The premultiplied colour at a point, which is in the units of pg_uv.
vec4 pg_paint(vec2 point) {
  vec4 color = pg_color;
  if (pg_fill.y >= PG_RIMMED_BOX) {
    float rim = clamp(pg_distance(point) + pg_fill.x + 0.5, 0.0, 1.0);
    if (pg_fill.y == PG_WHEEL && point.x > 0.0) rim = max(rim, pg_strip(point.y, pg_fill.x / 2.0, 0.6));
    color = mix(color, pg_frame / 255.0, rim);
  }
  vec4 texel = textureLod(pg_texture, clamp(point, pg_shape.xy, pg_shape.zw) / pg_sizes.zw, pg_fill.x);
  return pg_premultiplied(color) * (pg_isImage() ? texel : vec4(1.0));
}

#ifdef PG_EFFECT
// The top left corner and the size of what is being drawn, in the units of pg_uv.
vec4 pg_extent() {
  if (pg_isImage()) return vec4(pg_frame.xy, pg_frame.zw - pg_frame.xy);
  return pg_fill.y >= PG_BOX ? vec4(-pg_shape.xy, 2.0 * pg_shape.xy) : vec4(0.0, 0.0, 1.0, 1.0);
}

vec4 colorAt(vec2 uv) {
  vec4 color = pg_paint(pg_extent().xy + uv * pg_extent().zw);
  return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

vec4 effect(vec4 color, vec2 uv);

void main() {
  vec2 uv = (pg_uv - pg_extent().xy) / pg_extent().zw;
  pg_result = pg_premultiplied(effect(colorAt(uv), uv)) * pg_coverage();
}
#else
void main() { pg_result = pg_paint(pg_uv) * pg_coverage(); }
#endif
