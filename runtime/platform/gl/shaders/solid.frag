// Lights a surface: Lambert's law with a Blinn-Phong highlight, under the sky, the sun and the lamps.
#ifdef TEXTURED
uniform sampler2D image;
#endif

in vec2 v_uv;
centroid in vec3 v_normal;
centroid in vec4 v_color;
in vec3 v_point;
in vec3 v_local;
flat in vec4 v_shape;

out vec4 result;

const int MARK_BOX_EDGES = 1;
const int MARK_SECTORS = 2;
const int MARK_GRID = 4;

// The least of a point's three distances to the faces of a box is to its own face, and the middle one is to an edge.
float box_edge(float metres_per_pixel) {
  vec3 gaps = (1.0 - abs(v_local)) * v_shape.xyz;
  float gap = max(min(gaps.x, gaps.y), min(max(gaps.x, gaps.y), gaps.z));
  float width = min(0.07 * min(v_shape.x, min(v_shape.y, v_shape.z)), 0.02 * grid.w + metres_per_pixel);
  return clamp((width - gap) / metres_per_pixel + 0.5, 0.0, 1.0) * min(1.5 * width / metres_per_pixel, 1.0);
}

// The factor by which the marks change the colour.
float marking(vec3 normal) {
  int marks = int(v_shape.w);
  float edge = box_edge(max(length(fwidth(v_point)) * 0.6, 1e-9)), lines = grid_at(v_point);
  vec3 sides = clamp(v_local / max(fwidth(v_local), 1e-6), -1.0, 1.0);
  float factor = 1.0;
  if ((marks & MARK_BOX_EDGES) != 0) factor -= 0.32 * edge;
  if ((marks & MARK_SECTORS) != 0) factor -= 0.13 + 0.13 * sides.x * sides.y * sides.z;
  if ((marks & MARK_GRID) != 0) factor -= 0.26 * lines * smoothstep(0.3, 0.7, normal.y);
  return factor;
}

vec3 reflected(vec3 albedo, vec3 normal, vec3 to_eye, vec3 to_light) {
  float gloss = max(dot(normal, normalize(to_eye + to_light)), 0.0);
  return max(dot(normal, to_light), 0.0) * (albedo + 0.12 * pow(gloss, 40.0));
}

// A lamp's light falls smoothly to nothing at its radius.
vec3 lamplight(Lamp lamp, vec3 albedo, vec3 normal, vec3 to_eye) {
  vec3 to_lamp = lamp.place.xyz - v_point;
  float range = max(length(to_lamp), 1e-9), nearness = max(1.0 - range / lamp.place.w, 0.0);
  to_lamp /= range;
  float beam = smoothstep(0.0, 1.0, (-dot(to_lamp, lamp.direction.xyz) - lamp.color.w) * lamp.direction.w);
  return lamp.color.rgb * (nearness * nearness * beam) * reflected(albedo, normal, to_eye, to_lamp);
}

// Brighter and bluer from above. It also varies with the heading, so that the shaded faces of a box differ.
vec3 skylight(vec3 normal) {
  vec3 tint = mix(vec3(0.56, 0.57, 0.60), vec3(0.94, 1.0, 1.12), 0.5 + 0.5 * normal.y);
  return ambient.rgb * tint * (1.0 + 0.16 * normal.x + 0.05 * normal.z);
}

// Bright colours approach white instead of clipping.
vec3 shown(vec3 color) {
  vec3 excess = max(color - 0.8, 0.0);
  return sqrt(min(color, 0.8) + 0.2 * excess / (excess + 0.2));
}

void main() {
  float range = length(v_point);
  vec3 to_eye = -v_point / range, face = cross(dFdx(v_point), dFdy(v_point));
  vec3 normal = dot(v_normal, v_normal) < 1e-6 ? faceforward(face, v_point, face)
                : gl_FrontFacing               ? v_normal
                                               : -v_normal;
  normal = normalize(normal);
  vec3 albedo = v_color.rgb * marking(normal);
#ifdef TEXTURED
  vec4 texel = texture(image, v_uv);
  if (texel.a < 0.5) discard;
  albedo *= to_linear(texel.rgb / texel.a);
#endif
  vec3 color = albedo * skylight(normal), to_sun = sun_axes[2].xyz;
  if (dot(normal, to_sun) > 0.0)
    color += sun_color.rgb * sunlight_at(v_point, normal) * reflected(albedo, normal, to_eye, to_sun);
  for (int i = 0; i < int(ambient.w); i++) color += lamplight(lamps[i], albedo, normal, to_eye);
  result = vec4(hazy(shown(color), range), 1.0) * v_color.a;
}
