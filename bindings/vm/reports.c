#include "reports.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "hash.h"
#include "output.h"
#include "project/sources.h"
#include "standard_streams.h"

// Limit the output, because thousands of objects may report the same mistake and hide the first message.
enum { ERRORS_PRINTED_MAX = 10, WARNINGS_MAX = 1000 };

void reports_free(Reports *reports) {
  array_free(HEAP, reports->errors_printed);
  array_free(HEAP, reports->warnings_given);
}

void reports_begin(Reports *reports) {
  reports->failed = false;
  reports->errors_printed.count = 0;
}

void reports_forget(Reports *reports) { reports->error.message = NULL; }

static bool is_first_time(SeenTexts *seen, int limit, const char *text) {
  uint64_t hash = hash_text(0, text);
  array_each (earlier, *seen) {
    if (*earlier == hash) return false;
  }
  if (seen->count == limit) return false;
  array_push(HEAP, *seen, hash);
  return true;
}

static void tell_listener(const Reports *reports, const ScriptPlace *place, const char *message, bool is_advice) {
  if (reports->listener.hear) reports->listener.hear(reports->listener.context, place, message, is_advice);
}

static void warn(lua_State *L, const ScriptPlace *place, const char *message, bool is_advice) {
  char line[MESSAGE_MAX + 2 * sizeof *place];
  PlacePrefix prefix = place_prefix(place->file, place->line);
  snprintf(line, sizeof line, "%swarning: %s\n", prefix.text, message);
  Vm *vm = vm_of(L);
  tell_listener(vm->reports, place, message, is_advice);
  if (!vm->output->muted && is_first_time(&vm->reports->warnings_given, WARNINGS_MAX, line))
    output_emit(vm->output, EFFECT_WARNING, NULL, line, strlen(line));
}

void vm_warn(lua_State *L, const ScriptPlace *place, const char *format, ...) {
  char message[MESSAGE_MAX];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  warn(L, place, message, false);
}

void vm_advise(lua_State *L, const ScriptPlace *place, const char *message) {
  if (!vm_of(L)->reports->is_advice_muted) warn(L, place, message, true);
}

// A compiler's message has a column after the line, and then a colon or a space.
static const char *skip_column(const char *text) {
  const char *end = text + strspn(text, "0123456789");
  return end > text && (*end == ':' || *end == ' ') ? end + (*end == ':') : text;
}

// If the text starts with "file:line: " for one of the game's files, stores that place and returns the rest.
static const char *take_place(const Sources *sources, const char *text, Failure *failure) {
  const char *name = strncmp(text, "./", 2) == 0 ? text + 2 : text;
  for (const char *colon = strchr(name, ':'); colon; colon = strchr(colon + 1, ':')) {
    if (!isdigit((unsigned char)colon[1])) continue;
    char *end;
    long line = strtol(colon + 1, &end, 10);
    const Source *source = *end == ':' ? sources_named(sources, name, (size_t)(colon - name)) : NULL;
    if (!source) continue;
    snprintf(failure->place.file, sizeof failure->place.file, "%s", source->path);
    failure->place.line = (int)MIN(line, INT_MAX);
    const char *rest = skip_column(end + 1);
    if (rest != end + 1) failure->traceback[0] = '\0'; // It would show only the compiler's insides.
    return rest + (*rest == ' ');
  }
  return text;
}

static GameError view_of(const Failure *failure) {
  return (GameError){failure->place.file, failure->place.line, failure->message, failure->object, failure->traceback};
}

void reports_keep(Reports *reports, const Failure *failure) {
  reports->first = *failure;
  reports->error = view_of(&reports->first);
}

void failure_print(const GameError *error) {
  standard_output_flush();
  PlacePrefix prefix = place_prefix(error->file, error->line);
  fprintf(stderr, "%s%s\n", prefix.text, error->message);
  if (error->object[0]) fprintf(stderr, "  on object '%s'\n", error->object);
  for (const char *line = error->traceback; *line;) {
    int length = (int)strcspn(line, "\n");
    fprintf(stderr, "  %.*s\n", length, line);
    line += length + (line[length] == '\n');
  }
}

// Two of Lua's own messages do not say which limit was reached, or why it might have been.
static void explain_limit(const Vm *vm, Failure *failure) {
  size_t length = strlen(failure->message), room = sizeof failure->message - length;
  if (failure->cause == CAUSE_MEMORY) {
    size_t limit = arena_live_bytes(vm->arena) + arena_room(vm->arena);
    snprintf(failure->message + length, room, ": scripts may hold %zu MB (see --memory)", limit >> 20);
  } else if (failure->cause == CAUSE_NESTING) {
    snprintf(failure->message + length, room, ": calls are nested too deeply; does an awake spawn without end?");
  }
}

void reports_add(lua_State *L, const char *object) {
  Vm *vm = vm_of(L);
  Reports *reports = vm->reports;
  Failure *failure = &reports->caught;
  const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "an error was raised with no message";
  snprintf(failure->message, sizeof failure->message, "%s", take_place(vm->sources, text, failure));
  explain_limit(vm, failure);
  snprintf(failure->object, sizeof failure->object, "%s", object ? object : "");
  tell_listener(reports, &failure->place, failure->message, false);
  if (!reports->quiet && !vm->output->muted && is_first_time(&reports->errors_printed, ERRORS_PRINTED_MAX, text)) {
    GameError error = view_of(failure);
    failure_print(&error);
  }
  if (!reports->failed) {
    reports->failed = true;
    reports_keep(reports, failure);
  }
  // Clear the stack trace: an out-of-memory error calls no handler, and would otherwise be reported with this one.
  failure->place = (ScriptPlace){0};
  failure->cause = CAUSE_OTHER;
  failure->traceback[0] = '\0';
  reports->rethrown = false;
  lua_pop(L, 1);
}
