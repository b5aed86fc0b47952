vec4 effect(vec4 color, vec2 uv) { return uv.x < 0.5 ? vec4(1.0 - color.rgb, color.a) : color; }
