// A shadow map holds only depths.
#ifdef TEXTURED
uniform sampler2D image;
in vec2 v_uv;
#endif

void main() {
#ifdef TEXTURED
  if (texture(image, v_uv).a < 0.5) discard;
#endif
}
