// The sky, and the ground with its grid. The ground is a backdrop that takes shadows, and hides nothing.
in vec3 v_ray;

out vec4 result;

void main() {
  vec3 ray = normalize(v_ray);
  float range = max(grid.z, 0.0) / max(-ray.y, 1e-5);
  vec3 point = ray * range;
  float lines = grid_at(point);
  vec3 color;
  if (ray.y >= 0.0) {
    float low = 1.0 - ray.y, glow = max(dot(ray, sun_axes[2].xyz), 0.0);
    color = mix(sky_tone(vec3(0.03, 0.04, 0.09), vec3(0.27, 0.48, 0.82)), horizon_color(), pow(low, 5.0));
    color += sun_color.rgb * (1.0 - background.a) * (0.2 * pow(glow, 24.0) + smoothstep(0.9994, 0.9997, glow));
  } else {
    color = sky_tone(vec3(0.06, 0.07, 0.11), vec3(0.42, 0.48, 0.57));
    if (air.z > 0.0 && grid.z > 0.0) {
      color += 0.13 * lines * (dot(color, vec3(1.0)) > 2.2 ? -1.0 : 0.4 + 0.6 * air.x);
      color = hazy(color * (0.76 + 0.24 * sunlight_at(point, vec3(0.0, 1.0, 0.0))), range);
    }
    color = mix(color, horizon_color(), pow(1.0 + ray.y, 14.0));
  }
  result = vec4(color, 1.0);
}
