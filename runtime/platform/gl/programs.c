#include "programs.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

// The files in shaders/.
extern const unsigned char quad_vert[], particle_vert[], flat_frag[], quad_frag[], shadow_frag[], light_frag[];
extern const unsigned char world3_glsl[], shading3_glsl[], solid_vert[], solid_frag[], depth_frag[], sky_vert[],
    sky_frag[];

// A user's lines are numbered from here, which tells them from ours in any driver's messages.
#define USER_LINE_BASE 100000
#define TEXT_OF(number) #number
#define LINE_DIRECTIVE(number) "\n#line " TEXT_OF(number) "\n\n"
enum { LOG_BYTES = 2048 };

static const struct {
  const unsigned char *vertex, *fragment;
  const char *defines; // only a 3D program has them
} stages[PROGRAM_KIND_COUNT] = {
    [PROGRAM_FLAT] = {quad_vert, flat_frag, NULL},
    [PROGRAM_QUADS] = {quad_vert, quad_frag, NULL},
    [PROGRAM_PARTICLES] = {particle_vert, quad_frag, NULL},
    [PROGRAM_SHADOW] = {quad_vert, shadow_frag, NULL},
    [PROGRAM_LIGHT] = {quad_vert, light_frag, NULL},
    [PROGRAM_SOLID] = {solid_vert, solid_frag, ""},
    [PROGRAM_TEXTURED_SOLID] = {solid_vert, solid_frag, "#define TEXTURED\n"},
    [PROGRAM_DEPTH] = {solid_vert, depth_frag, "#define SHADOW\n"},
    [PROGRAM_TEXTURED_DEPTH] = {solid_vert, depth_frag, "#define SHADOW\n#define TEXTURED\n"},
    [PROGRAM_SKY] = {sky_vert, sky_frag, ""},
};

static bool attach_stage(GLuint program, GLenum type, ProgramKind kind, const Asset *user, char *log) {
  const char *defines = stages[kind].defines;
  bool is_vertex = type == GL_VERTEX_SHADER;
  const unsigned char *own = is_vertex ? stages[kind].vertex : stages[kind].fragment;
  size_t size = 0;
  const char *renumbering = LINE_DIRECTIVE(USER_LINE_BASE);
  const char *parts[] = {gl.is_es ? "#version 300 es\n" : "#version 330 core\n",
                         user ? "#define PG_EFFECT\n" : "",
                         defines ? defines : "",
                         defines ? (const char *)world3_glsl : "",
                         defines && !is_vertex ? (const char *)shading3_glsl : "",
                         (const char *)own,
                         renumbering,
                         user ? shader_code(&user->content, &size) : ""};
  GLuint stage = gl.CreateShader(type);
  gl.ShaderSource(stage, COUNT_OF(parts), parts, (const GLint[]){-1, -1, -1, -1, -1, -1, -1, (GLint)size});
  gl.CompileShader(stage);
  GLint compiled;
  gl.GetShaderiv(stage, GL_COMPILE_STATUS, &compiled);
  if (!compiled) gl.GetShaderInfoLog(stage, LOG_BYTES, NULL, log);
  gl.AttachShader(program, stage);
  gl.DeleteShader(stage);
  return compiled;
}

// On failure the handle is 0, and `log` says why.
static Program link_program(ProgramKind kind, const Asset *user, char log[LOG_BYTES]) {
  GLuint handle = gl.CreateProgram();
  GLint linked = false;
  if (attach_stage(handle, GL_VERTEX_SHADER, kind, NULL, log) &&
      attach_stage(handle, GL_FRAGMENT_SHADER, kind, user, log)) {
    gl.LinkProgram(handle);
    gl.GetProgramiv(handle, GL_LINK_STATUS, &linked);
    if (!linked) gl.GetProgramInfoLog(handle, LOG_BYTES, NULL, log);
  }
  if (linked)
    return (Program){handle, gl.GetUniformLocation(handle, "pg_sizes"), gl.GetUniformLocation(handle, "pg_emitter")};
  gl.DeleteProgram(handle);
  return (Program){0};
}

void program_cache_free(ProgramCache *cache) {
  array_free(HEAP, cache->user);
  array_free(HEAP, cache->shaders);
}

Program program_cache_builtin(ProgramCache *cache, ProgramKind kind) {
  if (cache->builtin[kind].handle) return cache->builtin[kind];
  char log[LOG_BYTES] = "";
  cache->builtin[kind] = link_program(kind, NULL, log);
  if (!cache->builtin[kind].handle) fatal(log);
  return cache->builtin[kind];
}

// Drivers write "0:12(5): error: text", "0(12) : error C0000: text" or "ERROR: 0:12: text". Warnings may come first.
static ShaderError parse_log(const Asset *shader, char *log) {
  ShaderError error = {.shader = shader};
  char *text = strstr(log, "error") ? strstr(log, "error") : strstr(log, "ERROR");
  if (!text) text = log;
  while (text > log && text[-1] != '\n') text--;
  text[strcspn(text, "\n")] = '\0';
  for (char *at = text; *at && !error.line; at++) {
    long number = isdigit((unsigned char)*at) ? strtol(at, NULL, 10) : 0;
    if (number <= USER_LINE_BASE || number > USER_LINE_BASE + SHADER_MAX_BYTES) continue;
    error.line = (int)(number - USER_LINE_BASE);
    text = at + strspn(at, "0123456789():, ");
  }
  if (strncmp(text, "error: ", strlen("error: ")) == 0) text += strlen("error: ");
  // Our own lines are right, unless the shader lacks the function that they call or has a `main` of its own.
  bool is_misshapen = !error.line || strstr(text, "main'");
  (void)snprintf(error.message, sizeof error.message, "%s%.300s",
                 is_misshapen ? "a shader must define vec4 effect(vec4 color, vec2 uv): " : "", text);
  return error;
}

static void compile_user(UserProgram *user, const Asset *shader) {
  char log[LOG_BYTES] = "";
  user->version = shader->version;
  Program quads = link_program(PROGRAM_QUADS, shader, log);
  if (!quads.handle) {
    user->error = parse_log(shader, log);
    fprintf(stderr, "%s:%d: %s%s\n", shader->path, MAX(user->error.line, 1), user->error.message,
            user->variants[0].handle ? "; the old shader is kept" : "");
    return;
  }
  for (size_t i = 0; i < COUNT_OF(user->variants); i++) gl.DeleteProgram(user->variants[i].handle);
  *user = (UserProgram){
      {quads, link_program(PROGRAM_PARTICLES, shader, log)}, *shader_interface(shader), shader->version, .error = {0}};
}

const UserProgram *program_cache_user(ProgramCache *cache, const Asset *shader) {
  if (shader->id >= cache->user.count) array_resize(HEAP, cache->user, shader->id + 1);
  UserProgram *user = &cache->user.items[shader->id];
  if (shader->version == 0 || user->version == shader->version) return user;
  if (user->version == 0) array_push(HEAP, cache->shaders, shader);
  compile_user(user, shader);
  return user;
}

const ShaderError *program_cache_error(ProgramCache *cache) {
  array_each (shader, cache->shaders) {
    const UserProgram *user = program_cache_user(cache, *shader);
    if (user->error.shader) return &user->error;
  }
  return NULL;
}
