#include "device.h"

#include "clock.h"

// Shaders write premultiplied colours. Each row has the factors of the source and the target, for colour and then
// alpha.
static const GLenum blend_factors[][4] = {
    [BLEND_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
    [BLEND_ADD] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    [BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
    [BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE},
    [BLEND_REPLACE] = {GL_ONE, GL_ZERO, GL_ZERO, GL_ONE},
    [BLEND_OCCLUDE] = {GL_ZERO, GL_ONE, GL_ONE, GL_ONE},
    [BLEND_LIGHT] = {GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ZERO, GL_ZERO},
    [BLEND_LIGHT_MAP] = {GL_DST_COLOR, GL_SRC_COLOR, GL_ZERO, GL_ONE},
};

typedef struct Attribute {
  int size;
  GLenum type;
  size_t offset;
} Attribute;

// Leaves the array bound.
static GLuint create_array(GLuint *buffer, const Attribute *attributes, GLuint count, int stride, bool per_instance) {
  GLuint array;
  gl.GenVertexArrays(1, &array);
  gl.BindVertexArray(array);
  gl.GenBuffers(1, buffer);
  gl.BindBuffer(GL_ARRAY_BUFFER, *buffer);
  for (GLuint i = 0; i < count; i++) {
    gl.EnableVertexAttribArray(i);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const void *offset = (const void *)attributes[i].offset;
    gl.VertexAttribPointer(i, attributes[i].size, attributes[i].type, false, stride, offset);
    gl.VertexAttribDivisor(i, per_instance);
  }
  return array;
}

static void create_quad_indices(void) {
  static const int corners[] = {0, 1, 2, 0, 2, 3};
  uint16_t indices[MAX_BATCH_QUADS * COUNT_OF(corners)];
  for (size_t i = 0; i < COUNT_OF(indices); i++)
    indices[i] = (uint16_t)(i / COUNT_OF(corners) * 4 + corners[i % COUNT_OF(corners)]);
  GLuint buffer;
  gl.GenBuffers(1, &buffer);
  gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
  gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

GLuint device_create_sampler(GLint minifying, GLint magnifying, GLint wrap) {
  GLuint sampler;
  gl.GenSamplers(1, &sampler);
  gl.SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, minifying);
  gl.SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, magnifying);
  gl.SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
  gl.SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
  return sampler;
}

void device_open(Device *device) {
  static const Attribute quad[] = {{4, GL_FLOAT, offsetof(QuadVertex, x)},
                                   {4, GL_FLOAT, offsetof(QuadVertex, color)},
                                   {4, GL_FLOAT, offsetof(QuadVertex, fill.shape)},
                                   {4, GL_UNSIGNED_SHORT, offsetof(QuadVertex, fill.frame)},
                                   {2, GL_FLOAT, offsetof(QuadVertex, fill.detail)}};
  static const Attribute particle[] = {{4, GL_FLOAT, offsetof(ParticleBirth, x)},
                                       {2, GL_FLOAT, offsetof(ParticleBirth, time)},
                                       {3, GL_FLOAT, offsetof(ParticleBirth, size)}};
  *device = (Device){0};
  device->particle_array =
      create_array(&device->particle_buffer, particle, COUNT_OF(particle), sizeof(ParticleBirth), true);
  device->quad_array = create_array(&device->quad_buffer, quad, COUNT_OF(quad), sizeof(QuadVertex), false);
  create_quad_indices();
  device->smooth_sampler = device_create_sampler(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
  device->nearest_sampler = device_create_sampler(GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE);
  device->repeating_sampler = device_create_sampler(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_REPEAT);
  gl.Enable(GL_BLEND);
  gl.Disable(GL_DITHER);
}

void device_close(Device *device) {
  program_cache_free(&device->programs);
  texture_cache_free(&device->textures);
}

static void enter_driver(Device *device) { device->driver_ms -= clock_thread_ms(); }
static void leave_driver(Device *device) { device->driver_ms += clock_thread_ms(); }

void device_bind_target(const Device *device) {
  Bounds area = device->area;
  gl.BindFramebuffer(GL_FRAMEBUFFER, device->target->framebuffer);
  gl.Viewport(0, 0, device->target->width, device->target->height);
  gl.Enable(GL_SCISSOR_TEST);
  gl.Scissor((int)area.min.x, (int)area.min.y, (int)(area.max.x - area.min.x), (int)(area.max.y - area.min.y));
}

void device_set_target(Device *device, const Target *target, Bounds area) {
  enter_driver(device);
  device->target = target;
  device->area = area;
  device_bind_target(device);
  leave_driver(device);
}

void device_clear(Device *device, Color color) {
  enter_driver(device);
  gl.ClearColor(color.r, color.g, color.b, color.a);
  gl.Clear(GL_COLOR_BUFFER_BIT);
  leave_driver(device);
}

void device_resolve(Device *device, const Target *from, Target *to) {
  enter_driver(device);
  target_resolve(from, to);
  device_bind_target(device);
  leave_driver(device);
}

static void bind_texture(int unit, GLuint texture, GLuint sampler) {
  gl.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
  gl.BindTexture(GL_TEXTURE_2D, texture);
  gl.BindSampler((GLuint)unit, sampler);
  gl.ActiveTexture(GL_TEXTURE0);
}

// A uniform that a script has not set is zero, unless it has one of two names that Perigee fills in.
static Uniform value_of_uniform(const Device *device, Material material, const char *name) {
  const Uniform *given = material_find_uniform(material, name);
  if (given) return *given;
  Vec2 size = vec2_sub(device->area.max, device->area.min);
  if (strcmp(name, "resolution") == 0) return (Uniform){.numbers = {size.x, size.y}};
  return (Uniform){.numbers = {strcmp(name, "time") == 0 ? device->time : 0}};
}

static void set_uniforms(Device *device, GLuint program, const ShaderInterface *declared, Material material) {
  for (int i = 0, unit = 0; i < declared->count; i++) {
    Uniform value = value_of_uniform(device, material, declared->uniforms[i].name);
    GLint location = gl.GetUniformLocation(program, declared->uniforms[i].name);
    float x = (float)value.numbers[0], y = (float)value.numbers[1], z = (float)value.numbers[2];
    switch (declared->uniforms[i].type) {
    case UNIFORM_FLOAT: gl.Uniform1f(location, x); break;
    case UNIFORM_VEC2: gl.Uniform2f(location, x, y); break;
    case UNIFORM_VEC3: gl.Uniform3f(location, x, y, z); break;
    case UNIFORM_VEC4: gl.Uniform4f(location, x, y, z, (float)value.numbers[3]); break;
    case UNIFORM_INT:
    case UNIFORM_BOOL: gl.Uniform1i(location, (GLint)CLAMP(round(value.numbers[0]), INT32_MIN, INT32_MAX)); break;
    case UNIFORM_IMAGE:
      bind_texture(++unit, value.image ? texture_cache_get(&device->textures, value.image, false, 0).handle : 0,
                   device->repeating_sampler);
      gl.Uniform1i(location, unit);
      break;
    }
  }
}

static Program use_program(Device *device, const DrawState *state) {
  const UserProgram *user =
      state->material.shader ? program_cache_user(&device->programs, state->material.shader) : NULL;
  Program program = user ? user->variants[state->program == PROGRAM_PARTICLES] : (Program){0};
  bool is_users = program.handle != 0;
  if (!is_users) program = program_cache_builtin(&device->programs, state->program);
  gl.UseProgram(program.handle);
  if (is_users) set_uniforms(device, program.handle, &user->interface, state->material);
  return program;
}

static Program apply_state(Device *device, const DrawState *state) {
  Program program = use_program(device, state);
  gl.Uniform4f(program.sizes, (float)device->target->width, (float)device->target->height,
               (float)MAX(state->texture.width, 1), (float)MAX(state->texture.height, 1));
  bind_texture(0, state->texture.handle, state->nearest ? device->nearest_sampler : device->smooth_sampler);
  const GLenum *factors = blend_factors[state->blend];
  gl.BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
  device->draw_calls++;
  return program;
}

void device_draw_quads(Device *device, const DrawState *state, const QuadVertex *vertices, int quad_count) {
  enter_driver(device);
  apply_state(device, state);
  gl.BindVertexArray(device->quad_array);
  gl.BindBuffer(GL_ARRAY_BUFFER, device->quad_buffer);
  gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof *vertices * 4 * quad_count, vertices, GL_STREAM_DRAW);
  gl.DrawElements(GL_TRIANGLES, 6 * quad_count, GL_UNSIGNED_SHORT, NULL);
  leave_driver(device);
}

// shaders/particle.vert names these.
static void set_emitter(Program program, const DrawState *state, const DrawEmitter *emitter, Affine to_pixels,
                        double time) {
  Color from = emitter->color, to = emitter->end_color;
  Vec2 frame = {0, 0};
  if (emitter->image) {
    const Image *image = &emitter->image->content.image;
    frame = (Vec2){MAX(image->width / emitter->columns, 1), MAX(image->height / emitter->rows, 1)};
  }
  const double values[][4] = {
      {to_pixels.x_axis.x, to_pixels.x_axis.y, to_pixels.y_axis.x, to_pixels.y_axis.y},
      {to_pixels.origin.x, to_pixels.origin.y, emitter->gravity.x, emitter->gravity.y},
      {time, emitter->drag, emitter->end_scale, emitter->fade_in},
      {from.r, from.g, from.b, from.a},
      {to.r, to.g, to.b, to.a},
      {frame.x, frame.y, emitter->columns, emitter->rows},
      {emitter->shape, state->nearest ? 0 : state->texture.top_level, 0, 0},
  };
  float floats[COUNT_OF(values) * 4];
  for (size_t i = 0; i < COUNT_OF(floats); i++) floats[i] = (float)values[i / 4][i % 4];
  gl.Uniform4fv(program.emitter, COUNT_OF(values), floats);
}

void device_draw_particles(Device *device, const DrawState *state, const DrawEmitter *emitter, Affine to_pixels,
                           double time) {
  enter_driver(device);
  set_emitter(apply_state(device, state), state, emitter, to_pixels, time);
  gl.BindVertexArray(device->particle_array);
  gl.BindBuffer(GL_ARRAY_BUFFER, device->particle_buffer);
  gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(ParticleBirth) * emitter->count, emitter->particles,
                GL_STREAM_DRAW);
  gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, emitter->count);
  leave_driver(device);
}
