uniform sampler2D mask;

vec4 effect(vec4 color, vec2 uv) { return color * texture(mask, uv); }
