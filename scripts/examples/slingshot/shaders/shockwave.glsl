// A ring that spreads from a hit, and bends the picture as a lens would. The corners darken while it lasts.
uniform vec2 center;
uniform float progress;
uniform vec2 resolution;

vec4 effect(vec4 color, vec2 uv) {
  vec2 away = (uv - center) * vec2(resolution.x / resolution.y, 1.0);
  float ring = (1.0 - smoothstep(0.0, 0.06, abs(length(away) - 0.6 * progress))) * (1.0 - progress);
  vec4 bent = colorAt(uv - away / max(length(away), 0.001) * ring * 0.018);
  float vignette = smoothstep(0.3, 0.8, length(uv - 0.5)) * sin(3.1416 * progress);
  return vec4(bent.rgb * mix(vec3(1.0), vec3(0.4, 0.3, 0.6), vignette) + ring * vec3(0.14, 0.1, 0.06), color.a);
}
