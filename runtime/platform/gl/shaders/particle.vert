// Makes a quad for quad.frag from a ParticleBirth (see draw_effects.h). Under gravity g and drag k, a particle that is
// born at p with velocity v is at p + v s + g (t - s) / k after t seconds, where s = (1 - exp(-k t)) / k.
precision highp float;

const float SQUARE = 1.0, GLOW = 2.0, SPARK = 3.0; // as in ParticleShape
const float IMAGE = 1.0, BOX = 3.0;                // as in FillMode
const float SPARK_EXPOSURE = 0.04;                 // a spark is as long as the path that it takes in this many seconds

layout(location = 0) in vec4 motion; // position and velocity
layout(location = 1) in vec2 life;   // the time of birth, and the lifetime
layout(location = 2) in vec3 body;   // size, rotation and spin

uniform vec4 pg_sizes;
uniform vec4 pg_emitter[7];
#define TO_PIXELS mat2(pg_emitter[0].xy, pg_emitter[0].zw)
#define ORIGIN pg_emitter[1].xy
#define GRAVITY pg_emitter[1].zw
#define TIME pg_emitter[2].x
#define DRAG pg_emitter[2].y
#define END_SCALE pg_emitter[2].z
#define FADE_IN pg_emitter[2].w
#define COLOR pg_emitter[3]
#define END_COLOR pg_emitter[4]
#define FRAME_SIZE pg_emitter[5].xy
#define GRID pg_emitter[5].zw
#define SHAPE pg_emitter[6].x
#define TOP_LEVEL pg_emitter[6].y

out vec2 pg_uv;
out vec4 pg_color;
flat out vec4 pg_shape;
flat out vec4 pg_frame;
flat out vec2 pg_fill; // the detail and the mode

// These two return the corner's offset from the particle's centre, in pixels with y down.
vec2 makeImage(vec2 corner, float height, float progress) {
  float frame = floor(progress * GRID.x * GRID.y), row = floor((frame + 0.5) / GRID.x);
  vec2 first = vec2(frame - row * GRID.x, row) * FRAME_SIZE;
  float level = clamp(log2(FRAME_SIZE.y / height) - 0.5, 0.0, TOP_LEVEL);
  // The margin keeps the filter away from the neighbouring frames.
  vec2 margin = min(vec2(GRID.x * GRID.y > 1.0 ? exp2(ceil(level)) - 0.5 : 0.5), FRAME_SIZE / 2.0);
  pg_frame = vec4(first, first + FRAME_SIZE);
  pg_shape = pg_frame + vec4(margin, -margin);
  pg_fill = vec2(level, IMAGE);
  pg_uv = first + (corner + 1.0) / 2.0 * FRAME_SIZE;
  return corner * FRAME_SIZE / FRAME_SIZE.y * height / 2.0;
}

vec2 makeShape(vec2 corner, float height, float speed) {
  float radius = height / (SHAPE == GLOW ? 4.0 : 2.0), softness = max(SHAPE == GLOW ? height / 2.0 : 0.0, 1.2);
  vec2 reach = vec2(radius + (SHAPE == SPARK ? speed * SPARK_EXPOSURE / 2.0 : 0.0), radius);
  pg_frame = vec4(0.0);
  pg_shape = vec4(reach, SHAPE == SQUARE ? 0.0 : radius, softness);
  pg_fill = vec2(0.0, BOX);
  pg_uv = corner * (reach + softness / 2.0);
  return pg_uv;
}

void main() {
  float age = TIME - life.x, progress = age / life.y, decay = DRAG * age;
  // The series avoids dividing by a drag near zero.
  float slowed = decay < 0.03 ? age * (1.0 - decay / 2.0 + decay * decay / 6.0) : (1.0 - exp(-decay)) / DRAG;
  float fallen = decay < 0.03 ? age * age * (0.5 - decay / 6.0 + decay * decay / 24.0) : (age - slowed) / DRAG;
  vec2 center = ORIGIN + TO_PIXELS * (motion.xy + motion.zw * slowed + GRAVITY * fallen);
  vec2 velocity = TO_PIXELS * (motion.zw * exp(-decay) + GRAVITY * slowed);
  float zoom = length(TO_PIXELS[0]), height = max(body.x * mix(1.0, END_SCALE, progress) * zoom, 1e-3);

  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  vec2 offset = FRAME_SIZE.y > 0.0 ? makeImage(corner, height, progress) : makeShape(corner, height, length(velocity));
  float angle = body.y + body.z * age;
  vec2 right =
      SHAPE == SPARK && length(velocity) > 1e-3 ? normalize(velocity) : TO_PIXELS * vec2(cos(angle), sin(angle)) / zoom;
  vec2 pixel = center + right * offset.x + vec2(-right.y, right.x) * offset.y;

  pg_color = mix(COLOR, END_COLOR, progress);
  if (progress < FADE_IN) pg_color.a *= progress / FADE_IN;
  bool isAlive = age >= 0.0 && progress < 1.0;
  gl_Position = isAlive ? vec4(2.0 * pixel / pg_sizes.xy - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 0.0, 1.0);
}
