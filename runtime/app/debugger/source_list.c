#include "debugger/source_list.h"

#include <stdlib.h>

#include "debugger/line_diff.h"
#include "file.h"
#include "file_path.h"
#include "heap.h"
#include "paths.h"

enum { SOURCE_MAX_BYTES = 64 << 20 };

void source_list_free(SourceList *sources) {
  array_each (source, *sources) {
    free(source->name);
    free(source->text);
  }
  array_free(HEAP, *sources);
}

const ReferencedSource *source_list_find(const SourceList *sources, int reference) {
  return reference >= 1 && reference <= sources->count ? &sources->items[reference - 1] : NULL;
}

char *source_resolve(const char *path) {
  char resolved[PATH_CAPACITY];
  return heap_format("%s", path_resolve(path, resolved) == OS_OK ? resolved : path);
}

char *source_path_of(const Session *session, const char *name) {
  char *folder = source_resolve(session->project->folder[0] ? session->project->folder : ".");
  char *path = heap_format("%s/%s", folder, name);
  free(folder);
  return path;
}

char *source_read(const char *path) {
  char *text;
  size_t size;
  file_read_all(path, SOURCE_MAX_BYTES, &text, &size);
  return text;
}

static int reference_for(SourceList *sources, const char *name, const char *text) {
  for (int i = 0; i < sources->count; i++)
    if (strcmp(sources->items[i].name, name) == 0 && strcmp(sources->items[i].text, text) == 0) return i + 1;
  array_push(HEAP, *sources, {heap_format("%s", name), heap_format("%s", text)});
  return sources->count;
}

void source_list_put(SourceList *sources, yajl_gen out, const Session *session, const char *name) {
  const char *running = game_debug_source(session->game, name);
  if (!running) return; // It is a chunk that a script has named, and not a file.
  char *path = source_path_of(session, name), *saved = source_read(path);
  json_begin_object(out, "source");
  if (saved && lines_are_equal(saved, running)) {
    json_put_string(out, "name", path_last_part(name));
    json_put_string(out, "path", path);
  } else {
    json_put_string(out, "name", name);
    json_put_integer(out, "sourceReference", reference_for(sources, name, running));
    json_put_string(out, "origin", session->project->folder[0] ? "as the game is running it" : "from the recording");
  }
  json_end_object(out);
  free(path);
  free(saved);
}
