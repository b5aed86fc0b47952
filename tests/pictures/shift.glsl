uniform vec2 resolution;
uniform vec2 by;

vec4 effect(vec4 color, vec2 uv) { return colorAt(fract(uv + by / resolution)); }
