// A user's fragment shader, and the values of its uniforms.
#pragma once

#include "assets.h"

enum { UNIFORM_NAME_BYTES = 32, SHADER_MAX_UNIFORMS = 32, SHADER_MAX_IMAGES = 8, SHADER_MAX_BYTES = 1 << 20 };

typedef enum UniformType {
  UNIFORM_FLOAT,
  UNIFORM_VEC2,
  UNIFORM_VEC3,
  UNIFORM_VEC4,
  UNIFORM_INT,
  UNIFORM_BOOL,
  UNIFORM_IMAGE,
} UniformType;

typedef struct UniformDeclaration {
  char name[UNIFORM_NAME_BYTES];
  UniformType type;
} UniformDeclaration;

// The uniforms that a shader declares. They are read from its text, so a script sees the same with OpenGL and without.
typedef struct ShaderInterface {
  int count;
  UniformDeclaration uniforms[SHADER_MAX_UNIFORMS];
} ShaderInterface;

AssetDecoder shader_read_interface;

static inline const ShaderInterface *shader_interface(const Asset *shader) { return shader->content.decoded; }
// Returns NULL if the shader declares no such uniform.
const UniformDeclaration *shader_find_uniform(const Asset *shader, const char *name);
// The shader's text without a byte-order mark.
const char *shader_code(const AssetContent *content, size_t *size);

// A value is kept by name, since a save may change what the shader declares. Its unused bytes are zero.
typedef struct Uniform {
  char name[UNIFORM_NAME_BYTES];
  double numbers[4];
  const Asset *image;
} Uniform;

// It borrows its uniforms.
typedef struct Material {
  const Asset *shader;
  const Uniform *uniforms;
  int uniform_count;
} Material;

// Returns NULL if the uniform has not been given a value.
const Uniform *material_find_uniform(Material material, const char *name);
