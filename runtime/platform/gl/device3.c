#include "device3.h"

#include "clock.h"

enum { IMAGE_UNIT, SHADOW_UNIT };
enum { VERTEX_ATTRIBUTES = 4, ALL_ATTRIBUTES = 9 };
#define SHADOW_SLOPE_BIAS 1.5F
#define SHADOW_CONSTANT_BIAS 4.0F

static void create_shadow_maps(Device3 *device3) {
  static const GLint parameters[][2] = {{GL_TEXTURE_MIN_FILTER, GL_LINEAR},
                                        {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
                                        {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
                                        {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE},
                                        {GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE}};
  gl.GenTextures(1, &device3->shadow_maps);
  gl.BindTexture(GL_TEXTURE_2D_ARRAY, device3->shadow_maps);
  gl.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, SHADOW_MAP_SIDE, SHADOW_MAP_SIDE, CASCADE_COUNT, 0,
                GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
  for (size_t i = 0; i < COUNT_OF(parameters); i++)
    gl.TexParameteri(GL_TEXTURE_2D_ARRAY, (GLenum)parameters[i][0], parameters[i][1]);
  gl.BindTexture(GL_TEXTURE_2D_ARRAY, 0);
  gl.GenFramebuffers(1, &device3->shadow_framebuffer);
  gl.BindFramebuffer(GL_FRAMEBUFFER, device3->shadow_framebuffer);
  gl.DrawBuffers(1, &(GLenum){GL_NONE});
  gl.ReadBuffer(GL_NONE);
}

static void open_device3(Device3 *device3) {
  gl.GenVertexArrays(1, &device3->sky_array);
  gl.GenVertexArrays(1, &device3->solid_array);
  gl.BindVertexArray(device3->solid_array);
  for (GLuint i = 0; i < ALL_ATTRIBUTES; i++) {
    gl.EnableVertexAttribArray(i);
    gl.VertexAttribDivisor(i, i >= VERTEX_ATTRIBUTES);
  }
  gl.GenBuffers(1, &device3->instance_buffer);
  gl.GenBuffers(1, &device3->uniform_buffer);
  device3->pixelated_sampler = device_create_sampler(GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST, GL_REPEAT);
  create_shadow_maps(device3);
}

void device3_close(Device3 *device3) { mesh_buffer_cache_free(&device3->meshes); }

static const void *as_pointer(size_t offset) {
  return (const void *)offset; // NOLINT(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
}

// OpenGL ES 3.0 cannot start from an instance other than the first, so the attributes are pointed at it.
static void point_attributes(Device3 *device3, const Batch3 *batch) {
  mesh_buffer_cache_bind(&device3->meshes, &batch->mesh, batch->changes);
  gl.VertexAttribPointer(0, 3, GL_FLOAT, false, sizeof(ModelVertex), as_pointer(offsetof(ModelVertex, position)));
  gl.VertexAttribPointer(1, 3, GL_FLOAT, false, sizeof(ModelVertex), as_pointer(offsetof(ModelVertex, normal)));
  gl.VertexAttribPointer(2, 2, GL_FLOAT, false, sizeof(ModelVertex), as_pointer(offsetof(ModelVertex, uv)));
  gl.VertexAttribPointer(3, 4, GL_UNSIGNED_BYTE, true, sizeof(ModelVertex), as_pointer(offsetof(ModelVertex, color)));
  gl.BindBuffer(GL_ARRAY_BUFFER, device3->instance_buffer);
  for (GLuint i = VERTEX_ATTRIBUTES; i < ALL_ATTRIBUTES; i++) {
    size_t offset = (size_t)batch->first * sizeof(InstanceData) + (i - VERTEX_ATTRIBUTES) * sizeof(Float4);
    gl.VertexAttribPointer(i, i + 1 < ALL_ATTRIBUTES ? 4 : 2, GL_FLOAT, false, sizeof(InstanceData),
                           as_pointer(offset));
  }
}

// `cascade` is negative for the view.
static void use_program(Device *device, ProgramKind kind, int cascade) {
  GLuint program = program_cache_builtin(&device->programs, kind).handle;
  gl.UseProgram(program);
  gl.Uniform1i(gl.GetUniformLocation(program, cascade < 0 ? "shadow_maps" : "cascade"),
               cascade < 0 ? SHADOW_UNIT : cascade);
}

static void draw_batches(Device3 *device3, Device *device, const Batches3 *batches, int cascade) {
  static const ProgramKind kinds[2][2] = {{PROGRAM_DEPTH, PROGRAM_TEXTURED_DEPTH},
                                          {PROGRAM_SOLID, PROGRAM_TEXTURED_SOLID}};
  ProgramKind in_use = PROGRAM_KIND_COUNT;
  gl.BindVertexArray(device3->solid_array);
  array_each (batch, *batches) {
    const DrawMesh *mesh = &batch->mesh;
    ProgramKind kind = kinds[cascade < 0][mesh->image != NULL];
    if (kind != in_use) use_program(device, in_use = kind, cascade);
    if (mesh->image) {
      gl.BindTexture(GL_TEXTURE_2D, texture_cache_get(&device->textures, mesh->image, false, 0).handle);
      gl.BindSampler(IMAGE_UNIT, mesh->is_pixelated ? device3->pixelated_sampler : device->repeating_sampler);
    }
    (mesh->is_closed ? gl.Enable : gl.Disable)(GL_CULL_FACE);
    point_attributes(device3, batch);
    gl.DrawElementsInstanced(GL_TRIANGLES, mesh->drawn_count, GL_UNSIGNED_INT,
                             as_pointer((size_t)mesh->first_drawn * sizeof(int)), batch->count);
    device->draw_calls++;
  }
  gl.Disable(GL_CULL_FACE);
}

static void bind_shadow_maps(GLuint texture) {
  gl.ActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
  gl.BindTexture(GL_TEXTURE_2D_ARRAY, texture);
  gl.BindSampler(SHADOW_UNIT, 0);
  gl.ActiveTexture(GL_TEXTURE0);
}

static void draw_shadow_maps(Device3 *device3, Device *device, const Frame3 *frame) {
  gl.BindFramebuffer(GL_FRAMEBUFFER, device3->shadow_framebuffer);
  gl.Viewport(0, 0, SHADOW_MAP_SIDE, SHADOW_MAP_SIDE);
  gl.Disable(GL_SCISSOR_TEST);
  gl.Enable(GL_POLYGON_OFFSET_FILL);
  gl.PolygonOffset(SHADOW_SLOPE_BIAS, SHADOW_CONSTANT_BIAS);
  gl.FrontFace(GL_CCW);
  for (int cascade = 0; cascade < CASCADE_COUNT; cascade++) {
    gl.FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, device3->shadow_maps, 0, cascade);
    gl.Clear(GL_DEPTH_BUFFER_BIT);
    draw_batches(device3, device, &frame->casters[cascade], cascade);
  }
  gl.Disable(GL_POLYGON_OFFSET_FILL);
}

// The sky comes after what is opaque, so that it is shaded only where it shows.
static void draw_view(Device3 *device3, Device *device, const Frame3 *frame) {
  Bounds area = device->area;
  device_bind_target(device);
  gl.Viewport((int)area.min.x, (int)area.min.y, (int)(area.max.x - area.min.x), (int)(area.max.y - area.min.y));
  gl.Clear(GL_DEPTH_BUFFER_BIT);
  gl.FrontFace(GL_CW); // The picture is upside down.
  bind_shadow_maps(device3->shadow_maps);
  draw_batches(device3, device, &frame->opaque, -1);
  gl.DepthMask(false);
  use_program(device, PROGRAM_SKY, -1);
  gl.BindVertexArray(device3->sky_array);
  gl.DrawArraysInstanced(GL_TRIANGLES, 0, 3, 1);
  device->draw_calls++;
  gl.Enable(GL_BLEND);
  gl.BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  draw_batches(device3, device, &frame->translucent, -1);
  gl.DepthMask(true);
  bind_shadow_maps(0);
}

void device3_draw(Device3 *device3, Device *device, const Frame3 *frame) {
  device->driver_ms -= clock_thread_ms();
  if (!device3->solid_array) open_device3(device3);
  mesh_buffer_cache_advance(&device3->meshes);
  gl.BindBufferBase(GL_UNIFORM_BUFFER, 0, device3->uniform_buffer);
  gl.BufferData(GL_UNIFORM_BUFFER, sizeof frame->uniforms, &frame->uniforms, GL_STREAM_DRAW);
  gl.BindBuffer(GL_ARRAY_BUFFER, device3->instance_buffer);
  gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(InstanceData) * frame->instances.count, frame->instances.items,
                GL_STREAM_DRAW);
  gl.Disable(GL_BLEND);
  gl.Enable(GL_DEPTH_TEST);
  gl.DepthFunc(GL_LEQUAL);
  if (frame->uniforms.sun_color.w > 0) draw_shadow_maps(device3, device, frame);
  draw_view(device3, device, frame);
  gl.Disable(GL_DEPTH_TEST);
  device_bind_target(device);
  device->driver_ms += clock_thread_ms();
}
