// Shafts of sunlight, which slant down from the surface and fade with depth.
uniform float time;

vec4 effect(vec4 color, vec2 uv) {
  float across = uv.x + uv.y * 0.18;
  float beams = sin(across * 70.0 + time * 0.4) + sin(across * 43.0 - time * 0.3);
  float light = smoothstep(0.0, 2.0, beams) * (1.0 - smoothstep(0.0, 0.75, uv.y));
  return vec4(color.rgb + light * vec3(0.16, 0.22, 0.18), color.a);
}
