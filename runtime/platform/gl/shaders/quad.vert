// Passes on a QuadVertex (see vertex.h). Perigee's own names begin with pg_, so that a game's shader can use any other.
precision highp float;

layout(location = 0) in vec4 place;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 shape;
layout(location = 3) in vec4 frame;
layout(location = 4) in vec2 fill;

uniform vec4 pg_sizes; // of the target and of the texture, in pixels

out vec2 pg_uv;
out vec4 pg_color;
flat out vec4 pg_shape;
flat out vec4 pg_frame;
flat out vec2 pg_fill; // the detail and the mode

void main() {
  gl_Position = vec4(2.0 * place.xy / pg_sizes.xy - 1.0, 0.0, 1.0);
  pg_uv = place.zw;
  pg_color = color;
  pg_shape = shape;
  pg_frame = frame;
  pg_fill = fill;
}
