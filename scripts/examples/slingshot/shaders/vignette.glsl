// Shades the corners towards violet, which draws the eye to the middle.
uniform float strength;

vec4 effect(vec4 color, vec2 uv) {
  float edge = smoothstep(0.35, 0.8, length(uv - 0.5));
  return vec4(color.rgb * mix(vec3(1.0), vec3(0.3, 0.2, 0.5), edge * strength), color.a);
}
