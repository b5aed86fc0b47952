// Compiles Perigee's own shaders, and those of a game.
#pragma once

#include "api.h"
#include "material.h"
#include "shader_error.h"

typedef enum ProgramKind {
  PROGRAM_FLAT, // a quicker PROGRAM_QUADS, for quads that have only colours
  PROGRAM_QUADS,
  PROGRAM_PARTICLES,
  PROGRAM_SHADOW,
  PROGRAM_LIGHT,
  PROGRAM_SOLID, // this and the rest are for the 3D world
  PROGRAM_TEXTURED_SOLID,
  PROGRAM_DEPTH,
  PROGRAM_TEXTURED_DEPTH,
  PROGRAM_SKY,
  PROGRAM_KIND_COUNT
} ProgramKind;

typedef struct Program {
  GLuint handle;
  GLint sizes, emitter; // the locations of Perigee's own uniforms
} Program;

// A game's shader is the last stage of PROGRAM_QUADS or PROGRAM_PARTICLES.
typedef struct UserProgram {
  Program variants[2];       // of the last version that compiled; a handle is 0 if none has
  ShaderInterface interface; // of that version
  int version;               // the last that was tried
  ShaderError error;         // of that version; its shader is NULL if it compiled
} UserProgram;

// A zeroed cache is empty.
typedef struct ProgramCache {
  Program builtin[PROGRAM_KIND_COUNT];
  ARRAY(UserProgram) user; // by asset
  ARRAY(const Asset *) shaders;
} ProgramCache;

void program_cache_free(ProgramCache *cache);
Program program_cache_builtin(ProgramCache *cache, ProgramKind kind);
// Compiles the shader if it is new or has been saved. A mistake is printed once, and the old program is kept.
const UserProgram *program_cache_user(ProgramCache *cache, const Asset *shader);
// Compiles each shader that has been saved, and returns the first mistake that stands, or NULL.
const ShaderError *program_cache_error(ProgramCache *cache);
