// Paints the ground in wavy layers, with grass on top. `uv` is the position in metres.
vec4 effect(vec4 color, vec2 uv) {
  float height = uv.y + 0.12 * sin(1.3 * uv.x) + 0.05 * sin(3.7 * uv.x);
  vec3 soil = mix(vec3(0.33, 0.23, 0.2), vec3(0.55, 0.39, 0.27), floor(height * 1.5 + 2.0) / 7.0);
  return vec4(mix(soil, vec3(0.36, 0.68, 0.3), smoothstep(3.2, 3.23, height)), 1.0);
}
