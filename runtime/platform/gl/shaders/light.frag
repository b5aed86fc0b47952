// Adds one light to the light map.
precision highp float;

in vec2 pg_uv; // from the light, in radii, with x along its cone
in vec4 pg_color;
flat in vec4 pg_shape; // its intensity, and the cosines of the angles between which its cone fades
out vec4 pg_result;

void main() {
  float falloff = max(1.0 - length(pg_uv), 0.0);
  float cone = smoothstep(pg_shape.y, pg_shape.z, pg_uv.x / max(length(pg_uv), 1e-6));
  pg_result = vec4(pg_color.rgb * pg_color.a * pg_shape.x * falloff * falloff * (3.0 - 2.0 * falloff) * cone, 0.0);
}
