#include "material.h"

#include <stdio.h>
#include <string.h>

#include "heap.h"

typedef struct Token {
  const char *text;
  size_t length; // 0 at the end of the file
} Token;

typedef struct Scanner {
  const char *at, *end;
  int line;
} Scanner;

const char *shader_code(const AssetContent *content, size_t *size) {
  size_t mark = content->size >= 3 && memcmp(content->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  *size = content->size - mark;
  return content->bytes + mark;
}

static bool starts_with(const Scanner *scanner, const char *text) {
  return (size_t)(scanner->end - scanner->at) >= strlen(text) && memcmp(scanner->at, text, strlen(text)) == 0;
}

static void advance(Scanner *scanner, size_t bytes) {
  for (; bytes > 0 && scanner->at < scanner->end; bytes--) scanner->line += *scanner->at++ == '\n';
}

static void skip_past(Scanner *scanner, const char *closer) {
  while (scanner->at < scanner->end && !starts_with(scanner, closer)) advance(scanner, 1);
  advance(scanner, strlen(closer));
}

static bool is_word_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

// A word, or any other single character that is not white space or part of a comment.
static Token next_token(Scanner *scanner) {
  while (scanner->at < scanner->end) {
    if (starts_with(scanner, "//")) {
      skip_past(scanner, "\n");
    } else if (starts_with(scanner, "/*")) {
      advance(scanner, 2);
      skip_past(scanner, "*/");
    } else if ((unsigned char)*scanner->at <= ' ') {
      advance(scanner, 1);
    } else {
      break;
    }
  }
  const char *start = scanner->at;
  while (scanner->at < scanner->end && is_word_letter(*scanner->at)) scanner->at++;
  if (scanner->at == start) advance(scanner, 1);
  return (Token){start, (size_t)(scanner->at - start)};
}

static bool token_is(Token token, const char *text) {
  return token.length == strlen(text) && memcmp(token.text, text, token.length) == 0;
}

static int count_images(const ShaderInterface *declared) {
  int count = 0;
  for (int i = 0; i < declared->count; i++) count += declared->uniforms[i].type == UNIFORM_IMAGE;
  return count;
}

// Reads what follows the word `uniform`. Returns NULL, or what is wrong. Other mistakes are the GLSL compiler's to
// find.
static const char *read_declaration(Scanner *scanner, ShaderInterface *declared) {
  static const char *const types[] = {"float", "vec2", "vec3", "vec4", "int", "bool", "sampler2D"};
  Token token = next_token(scanner);
  if (token_is(token, "lowp") || token_is(token, "mediump") || token_is(token, "highp")) token = next_token(scanner);
  UniformType type = 0;
  while (type < COUNT_OF(types) && !token_is(token, types[type])) type++;
  if (type == COUNT_OF(types)) return "a uniform must be a float, int, bool, vec2, vec3, vec4 or sampler2D";
  do {
    Token name = next_token(scanner);
    if (name.length >= UNIFORM_NAME_BYTES) return "a uniform's name can have at most 31 letters";
    if (declared->count == SHADER_MAX_UNIFORMS) return "a shader can have at most 32 uniforms";
    UniformDeclaration *uniform = &declared->uniforms[declared->count++];
    memcpy(uniform->name, name.text, name.length);
    uniform->type = type;
    token = next_token(scanner);
  } while (token_is(token, ","));
  if (token_is(token, "[")) return "a uniform cannot be an array";
  if (token_is(token, "=")) return "a uniform gets its value from Lua, and cannot have one here";
  return count_images(declared) > SHADER_MAX_IMAGES ? "a shader can have at most 8 images" : NULL;
}

const char *shader_read_interface(AssetContent *content) {
  static char message[128];
  if (content->size > SHADER_MAX_BYTES) return "a shader can be at most 1 MB";
  if (memchr(content->bytes, 0, content->size)) return "it is not UTF-8 text";
  size_t size;
  const char *code = shader_code(content, &size), *problem = NULL;
  ShaderInterface *declared = content->decoded = heap_alloc(sizeof *declared);
  Scanner scanner = {code, code + size, 1};
  for (Token token; !problem && (token = next_token(&scanner)).length > 0;) {
    if (token_is(token, "uniform")) problem = read_declaration(&scanner, declared);
    if (token_is(token, "#") && starts_with(&scanner, "version")) problem = "leave out #version, which Perigee adds";
  }
  if (!problem) return NULL;
  (void)snprintf(message, sizeof message, "line %d: %s", scanner.line, problem);
  return message;
}

const UniformDeclaration *shader_find_uniform(const Asset *shader, const char *name) {
  const ShaderInterface *declared = shader_interface(shader);
  for (int i = 0; declared && i < declared->count; i++) {
    if (strcmp(declared->uniforms[i].name, name) == 0) return &declared->uniforms[i];
  }
  return NULL;
}

const Uniform *material_find_uniform(Material material, const char *name) {
  for (int i = 0; i < material.uniform_count; i++) {
    if (strcmp(material.uniforms[i].name, name) == 0) return &material.uniforms[i];
  }
  return NULL;
}
