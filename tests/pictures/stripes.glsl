uniform float time;
uniform float count;
uniform vec4 tint;

vec4 effect(vec4 color, vec2 uv) { return mix(color, tint * color.a, 0.5 + 0.5 * sin(uv.x * count * 6.2832 + time)); }
