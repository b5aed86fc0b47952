#include "sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hash.h"
#include "heap.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

void sources_free(Sources *sources) {
  array_each (source, sources->files) {
    free((*source)->path);
    free((*source)->text.bytes);
    free((*source)->running.bytes);
    free((*source)->verbatim.bytes);
    free((*source)->running_verbatim.bytes);
    free(*source);
  }
  array_free(HEAP, sources->files);
}

static char *copy_bytes(Text text) { return text.bytes ? heap_copy(text.bytes, text.size + 1) : NULL; }

void sources_copy(Sources *to, const Sources *from) {
  sources_free(to);
  array_each (source, from->files) {
    Source *copy = heap_copy(*source, sizeof *copy);
    copy->path = heap_format("%s", copy->path);
    copy->text.bytes = copy_bytes(copy->text);
    copy->running.bytes = copy_bytes(copy->running);
    copy->verbatim.bytes = copy_bytes(copy->verbatim);
    copy->running_verbatim.bytes = copy_bytes(copy->running_verbatim);
    array_push(HEAP, to->files, copy);
  }
}

size_t sources_bytes(const Sources *sources) {
  size_t bytes = 0;
  array_each (source, sources->files) {
    bytes += sizeof **source + (*source)->text.size + (*source)->running.size;
    bytes += (*source)->verbatim.size + (*source)->running_verbatim.size;
  }
  return bytes;
}

// As in Lua, each of CR, LF, CR LF and LF CR is one line ending.
static void end_lines_with_lf(Text *text) {
  char *to = text->bytes;
  for (const char *from = to; from < text->bytes + text->size; from++) {
    bool ends_line = *from == '\r' || *from == '\n';
    if (ends_line && from[1] == (*from == '\r' ? '\n' : '\r')) from++;
    *to++ = (char)(ends_line ? '\n' : *from);
  }
  *to = '\0';
  text->size = (size_t)(to - text->bytes);
}

uint64_t source_hash_of(Text bytes) {
  Text text = {copy_bytes(bytes), bytes.size};
  end_lines_with_lf(&text);
  uint64_t hash = hash_bytes(0, text.bytes, text.size);
  free(text.bytes);
  return hash;
}

// Returns whether the file has new text.
static bool read_source(const Sources *sources, Source *source) {
  Text text;
  DiskOperation operation = source->is_entry ? DISK_READ_SCENE : DISK_READ_SCRIPT;
  const char *problem = disk_read(sources->disk, operation, source->path, SCRIPT_MAX_BYTES, &text);
  source->is_missing = problem != NULL;
  if (problem) {
    snprintf(source->problem, sizeof source->problem, "%s", problem);
    return false;
  }
  Text verbatim = {0}, old = source->text;
  if (memchr(text.bytes, '\r', text.size)) {
    verbatim = (Text){copy_bytes(text), text.size};
    end_lines_with_lf(&text);
  }
  if (old.bytes && old.size == text.size && memcmp(old.bytes, text.bytes, old.size) == 0) {
    free(text.bytes);
    free(verbatim.bytes);
    return false;
  }
  if (source->unapplied) {
    free(old.bytes);
    free(source->verbatim.bytes);
  } else {
    source->running = old;
    source->running_verbatim = source->verbatim;
    source->running_hash = source->hash;
  }
  source->text = text;
  source->hash = hash_bytes(0, text.bytes, text.size);
  source->verbatim = verbatim;
  return true;
}

static Source *find_or_add(Sources *sources, const char *path) {
  array_each (source, sources->files) {
    if (strcmp((*source)->path, path) == 0) return *source;
  }
  Source *source = heap_alloc(sizeof *source);
  source->path = heap_format("%s", path);
  array_push(HEAP, sources->files, source);
  return source;
}

Source *sources_open(Sources *sources, const char *path, bool is_entry) {
  Source *source = find_or_add(sources, path);
  source->is_entry |= is_entry;
  if (!source->text.bytes && !source->set_aside) read_source(sources, source);
  return source;
}

const Source *sources_named(const Sources *sources, const char *name, size_t length) {
  bool shortened = length > 3 && strncmp(name, "...", 3) == 0;
  if (shortened) {
    name += 3;
    length -= 3;
  }
  array_each (source, sources->files) {
    size_t whole = strlen((*source)->path);
    bool fits = shortened ? whole >= length : whole == length;
    if (fits && memcmp((*source)->path + whole - length, name, length) == 0) return *source;
  }
  return NULL;
}

bool sources_refresh(Sources *sources) {
  bool any = false;
  array_each (entry, sources->files) {
    Source *source = *entry;
    source->just_saved = read_source(sources, source);
    source->unapplied |= source->just_saved;
    any |= source->just_saved;
  }
  return any;
}

void sources_mark_applied(Sources *sources) {
  array_each (entry, sources->files) {
    Source *source = *entry;
    if (!source_is_due(source)) continue;
    source->unapplied = false;
    free(source->running.bytes);
    free(source->running_verbatim.bytes);
    source->running = source->running_verbatim = (Text){0};
  }
}

static void swap_texts(Source *source) {
  Text text = source->text, verbatim = source->verbatim;
  uint64_t hash = source->hash;
  source->hash = source->running_hash;
  source->running_hash = hash;
  source->text = source->running;
  source->running = text;
  source->verbatim = source->running_verbatim;
  source->running_verbatim = verbatim;
  source->set_aside = !source->set_aside;
}

bool sources_set_aside(Sources *sources) {
  bool any = false;
  array_each (source, sources->files) {
    if (!(*source)->unapplied || (*source)->just_saved) continue;
    swap_texts(*source);
    any = true;
  }
  return any;
}

void sources_bring_back(Sources *sources) {
  array_each (source, sources->files) {
    if ((*source)->set_aside) swap_texts(*source);
  }
}

const char *source_code(const Source *source, size_t *size) {
  const char *code = source->text.bytes;
  if (strncmp(code, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) code += strlen(BYTE_ORDER_MARK);
  if (code[0] == '#') code += strcspn(code, "\n");
  *size = source->text.size - (size_t)(code - source->text.bytes);
  return code;
}

const char *source_line(const Source *source, int number, int *length) {
  size_t size;
  for (const char *line = source_code(source, &size); *line && number > 0; number--) {
    *length = (int)strcspn(line, "\n");
    if (number == 1) return line;
    line += *length + (line[*length] == '\n');
  }
  return NULL;
}
