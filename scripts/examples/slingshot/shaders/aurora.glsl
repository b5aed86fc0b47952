// Curtains of light: a wavy hem, with rays that fade upwards from it.
uniform float time;

vec4 effect(vec4 color, vec2 uv) {
  float hem = 0.66 + 0.14 * sin(uv.x * 9.0 + time * 0.2) + 0.06 * sin(uv.x * 23.0 - time * 0.3);
  float above = hem - uv.y;
  float rays = 0.75 + 0.25 * sin(uv.x * 170.0 + 4.0 * sin(uv.x * 41.0 + time * 0.6));
  float glow = smoothstep(-0.08, 0.03, above) * (1.0 - smoothstep(0.0, 0.55 * rays, above));
  vec3 tint = mix(vec3(0.25, 1.0, 0.7), vec3(0.6, 0.3, 1.0), clamp(above * 2.6, 0.0, 1.0));
  return vec4(tint, glow * color.a);
}
