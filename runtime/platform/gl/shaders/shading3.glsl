// What the 3D fragment shaders share: shadows, the sky and the grid.
uniform highp sampler2DArrayShadow shadow_maps;

// Percentage-closer filtering with a tent of 3 by 3 texels, in four weighted bilinear comparisons.
float sample_cascade(vec3 place, int cascade) {
  vec2 texel = (place.xy * 0.5 + 0.5) / air.w + 0.5, within = fract(texel), center = floor(texel) - 0.5;
  vec2 low_weight = 3.0 - 2.0 * within, high_weight = 1.0 + 2.0 * within;
  vec2 low = (center + (2.0 - within) / low_weight - 1.0) * air.w, high = (center + within / high_weight + 1.0) * air.w;
  vec2 rest = vec2(cascade, place.z * 0.5 + 0.5);
  vec2 lower = vec2(texture(shadow_maps, vec4(low, rest)), texture(shadow_maps, vec4(high.x, low.y, rest)));
  vec2 upper = vec2(texture(shadow_maps, vec4(low.x, high.y, rest)), texture(shadow_maps, vec4(high, rest)));
  return dot(lower * low_weight.y + upper * high_weight.y, vec2(low_weight.x, high_weight.x)) / 16.0;
}

// How far inside a cascade a point is: from 0 at its border, to 1 where it no longer fades.
float cascade_share(vec3 sun_point, int cascade) {
  vec3 place = abs(in_cascade(sun_point, cascade));
  return clamp((0.98 - max(place.x, place.y)) * 12.0, 0.0, 1.0) * step(place.z, 1.0);
}

// The share of the sun that reaches a point. It is looked up a little off the surface, which would otherwise shade
// itself. Each cascade fades into the next at its border, and the last into full light. The loop starts at the first
// that holds the point, since a software renderer pays even for a branch that is not taken.
float sunlight_at(vec3 point, vec3 normal) {
  vec3 sun_point = along_sun(point), sun_normal = along_sun(normal);
  int first = CASCADES;
  for (int i = CASCADES - 1; i >= 0; i--) first = sun_color.w > 0.0 && cascade_share(sun_point, i) > 0.0 ? i : first;
  float light = 0.0, left = 1.0;
  for (int i = first; i < CASCADES && left > 0.0; i++) {
    float share = cascade_share(sun_point, i);
    light += left * share * sample_cascade(in_cascade(sun_point + sun_normal * (3.0 * cascades[i].w * air.w), i), i);
    left *= 1.0 - share;
  }
  return light + left;
}

// These colours are as they are shown, and not linear.
vec3 sky_tone(vec3 night, vec3 day) { return mix(mix(night, day, air.x), background.rgb, background.a); }
vec3 horizon_color() { return sky_tone(vec3(0.10, 0.12, 0.19), vec3(0.74, 0.82, 0.90)); }
vec3 hazy(vec3 color, float range) {
  float depth = range * air.y;
  return mix(horizon_color(), color, 1.0 / (1.0 + depth * depth));
}

// Lines about a pixel wide, which fade out before they are too close to tell apart.
float lines_at(vec2 cells, vec2 per_pixel) {
  vec2 pixels_away = abs(fract(cells + 0.5) - 0.5) / max(per_pixel, 1e-6);
  vec2 cover = clamp(1.1 - pixels_away, 0.0, 1.0) * clamp(1.2 - 6.0 * per_pixel, 0.0, 1.0);
  return max(cover.x, cover.y);
}

// Every tenth line is stronger.
float grid_at(vec3 point) {
  vec2 cells = (point.xz + grid.xy) / grid.w, per_pixel = fwidth(cells);
  return air.z * max(0.5 * lines_at(cells, per_pixel), lines_at(cells / 10.0, per_pixel / 10.0));
}
