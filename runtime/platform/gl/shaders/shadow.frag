// How much of a light one edge hides from a pixel. The light is at the origin, and is taken to be a line that faces the
// pixel. The edge is projected onto that line, and the shares of a shape's edges add up to the shape's.
precision highp float;

in vec2 pg_uv;         // the pixel
flat in vec4 pg_shape; // the ends of the edge
flat in vec2 pg_fill;  // x is half the length of the light
out vec4 pg_result;

// Moves `end` along the edge until its depth is within the range.
vec2 clipToDepth(vec2 end, vec2 other, float near, float far) {
  float depth = clamp(end.y, near, far);
  return depth == end.y ? end : mix(end, other, (depth - end.y) / (other.y - end.y));
}

void main() {
  const float near = 1e-3;
  float far = max(length(pg_uv), 2.0 * near);
  // In this frame the pixel is the origin, and the light is at (0, far).
  vec2 forward = -pg_uv / far;
  mat2 toFrame = mat2(forward.y, forward.x, -forward.x, forward.y);
  vec2 a = toFrame * (pg_shape.xy - pg_uv), b = toFrame * (pg_shape.zw - pg_uv);
  bool isBetween = max(a.y, b.y) > near && min(a.y, b.y) < far;
  vec2 from = clipToDepth(a, b, near, far), to = clipToDepth(b, a, near, far);
  vec2 ends = clamp(vec2(from.x / from.y, to.x / to.y) * far / pg_fill.x, -1.0, 1.0);
  // A round light is brighter across its middle, and this curve stands for that.
  ends = ends * (1.5 - 0.5 * ends * ends);
  // The shadow fades in over the first pixel from the edge, which would otherwise be jagged.
  float gap = length(mix(a, b, clamp(dot(a, a - b) / max(dot(a - b, a - b), near), 0.0, 1.0)));
  // The share is negative if the pixel is on the inner side of the edge, and a shape does not shade itself.
  pg_result = vec4(0.0, 0.0, 0.0, isBetween ? max(ends.y - ends.x, 0.0) / 2.0 * min(gap, 1.0) : 0.0);
}
