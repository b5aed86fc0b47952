precision highp float;

in vec4 pg_color;
out vec4 pg_result;

void main() {
  vec4 color = clamp(pg_color, 0.0, 1.0);
  pg_result = vec4(color.rgb * color.a, color.a);
}
