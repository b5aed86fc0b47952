// One triangle that covers the view, at the far plane.
out vec3 v_ray;

void main() {
  vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  v_ray = forward.xyz + right.xyz * (right.w * corner.x) - up.xyz * (up.w * corner.y);
  gl_Position = vec4(corner, 1.0, 1.0);
}
