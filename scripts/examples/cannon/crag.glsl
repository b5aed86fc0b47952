// Paints the mountain as rock, with a cap of snow and a face in the sun. `uv` is in metres from the middle of its foot.
uniform float height;

// A zigzag between -1 and 1, with a period of 1.
float zigzag(float x) { return 4.0 * abs(fract(x) - 0.5) - 1.0; }

// 0 where the distance is negative and 1 where it is positive, blended over one pixel.
float edge(float distance) { return clamp(distance / fwidth(distance) + 0.5, 0.0, 1.0); }

vec4 effect(vec4 color, vec2 uv) {
  float up = uv.y / height;
  vec3 rock = mix(vec3(0.18, 0.15, 0.34), vec3(0.26, 0.21, 0.48), up);
  vec3 snow = mix(vec3(0.25, 0.15, 0.5), vec3(0.73, 0.66, 0.89), up);
  float snowLine = 0.64 * height + 0.35 * zigzag(uv.x * 0.7) + 0.12 * zigzag(uv.x * 0.31 + 0.2);
  vec3 paint = mix(rock, snow, edge(uv.y - snowLine));

  float ridge = (1.0 - up) * (1.5 + 0.55 * zigzag(uv.y * 0.42));
  vec3 sunlight = mix(vec3(0.09, 0.03, 0.04), vec3(0.69, 0.37, 0.24), up) * edge(uv.x - ridge);
  return vec4(1.0 - (1.0 - paint) * (1.0 - sunlight), 1.0);
}
