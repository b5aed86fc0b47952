// Places a ModelVertex by an InstanceData, for the view or, with SHADOW, for a cascade.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec4 row_x;
layout(location = 5) in vec4 row_y;
layout(location = 6) in vec4 row_z;
layout(location = 7) in vec4 color;
layout(location = 8) in vec2 detail; // the elongation and the marks

out vec2 v_uv;
#ifdef SHADOW
uniform int cascade;
#else
centroid out vec3 v_normal;
centroid out vec4 v_color;
out vec3 v_point;
out vec3 v_local;
flat out vec4 v_shape; // the lengths of the mesh's axes, and the marks
#endif

void main() {
  vec4 local = vec4(position.x, position.y + sign(position.y) * detail.x, position.z, 1.0);
  vec3 point = vec3(dot(row_x, local), dot(row_y, local), dot(row_z, local));
  v_uv = uv;
#ifdef SHADOW
  gl_Position = vec4(in_cascade(along_sun(point), cascade), 1.0);
#else
  // The far plane is at infinity. A target's first row is its top one, so y is turned over.
  float depth = dot(point, forward.xyz);
  gl_Position = vec4(dot(point, right.xyz) / right.w, -dot(point, up.xyz) / up.w, depth - 2.0 * forward.w, depth);
  mat3 axes = transpose(mat3(row_x.xyz, row_y.xyz, row_z.xyz));
  vec3 turned = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal;
  v_normal = turned / max(length(turned), 1e-30);
  v_color = vec4(to_linear(color.rgb * vertex_color.rgb), color.a);
  v_point = point;
  v_local = position;
  v_shape = vec4(length(axes[0]), length(axes[1]), length(axes[2]), detail.y);
#endif
}
