#include "source_text.h"

#include <stdio.h>

#include "compiled_files.h"
#include "modules.h"
#include "project/sources.h"

const char *source_text_of(lua_State *L, const char *file) {
  const CompiledFile *compiled = compiled_files_find(L, file);
  if (compiled) return compiled->code;
  const Source *source = sources_named(vm_of(L)->sources, file, strlen(file));
  if (!source || !source->text.bytes) return "";
  bool is_refused = source_is_due(source) && source->running.bytes && !modules_are_reloading(L);
  size_t size;
  return source_code(is_refused ? &(Source){.text = source->running} : source, &size);
}

FunctionText source_text_of_function(lua_State *L, int index) {
  lua_Debug function = {.source = ""};
  if (lua_isfunction(L, index)) {
    lua_pushvalue(L, index);
    lua_getinfo(L, ">S", &function);
  }
  if (function.source[0] != '@') return (FunctionText){.file = "", .code = ""};
  const char *file = function.source + 1;
  return (FunctionText){file, source_text_of(L, file), {function.linedefined, function.lastlinedefined}};
}

ScriptPlace source_top_level_place(lua_State *L) {
  ScriptPlace place = {0};
  lua_Debug frame;
  for (int level = 0; lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "Sl", &frame);
    if (strcmp(frame.what, "main") != 0 || frame.source[0] != '@') continue;
    place.line = frame.currentline;
    snprintf(place.file, sizeof place.file, "%s", frame.source + 1);
    break;
  }
  return place;
}

DeclaredName source_variable_at(lua_State *L, const ScriptPlace *place) {
  const char *code = source_text_of(L, place->file);
  return (compiled_files_find(L, place->file) ? declared_in_compiled : declared_variable)(code, place->line);
}

const char *source_host_of(lua_State *L, const char *file) {
  const CompiledFile *compiled = compiled_files_find(L, file);
  return compiled && compiled->host[0] ? compiled->host : file;
}

bool source_defines(lua_State *L, int value, const char *path) {
  if (!lua_isfunction(L, value) || lua_iscfunction(L, value)) return false;
  lua_Debug function;
  lua_pushvalue(L, value);
  lua_getinfo(L, ">S", &function);
  return function.source[0] == '@' && strcmp(source_host_of(L, function.source + 1), path) == 0;
}
