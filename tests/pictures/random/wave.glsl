uniform float amount;

vec4 effect(vec4 color, vec2 uv) { return colorAt(uv + amount * sin(uv.yx)); }
