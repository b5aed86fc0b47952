vec4 effect(vec4 color, vec2 uv) { return vec4(color.rgb * (1.0 + 0.4 * sin(6.0 * length(uv))), color.a); }
