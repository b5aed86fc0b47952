// A ring that spreads from a hit, and bends the picture as a lens would.
uniform vec2 center;
uniform float progress;
uniform vec2 resolution;

vec4 effect(vec4 color, vec2 uv) {
  vec2 away = (uv - center) * vec2(resolution.x / resolution.y, 1.0);
  float ring = (1.0 - smoothstep(0.0, 0.06, abs(length(away) - 0.6 * progress))) * (1.0 - progress);
  vec4 bent = colorAt(uv - away / max(length(away), 0.001) * ring * 0.018);
  return vec4(bent.rgb + ring * vec3(0.14, 0.1, 0.06), color.a);
}
