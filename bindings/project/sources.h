// The cache of script text, from which all of it is loaded. A file is read once and changes only in sources_refresh, so
// a run depends on the disk only at known points.
#pragma once

#include "array.h"
#include "confinement.h"
#include "disk.h"

typedef struct Source {
  char *path;                      // normalized
  Text text;                       // with LF for every line ending; no bytes if the file could not be read
  char problem[160];               // why it could not be read
  bool is_missing;                 // the latest attempt to read it failed, so `text` is the last that it had, if any
  bool is_entry;                   // the user named it, as the scene or the test to run
  bool just_saved;                 // the latest sources_refresh found new text
  bool unapplied;                  // the game is not running this text yet
  bool set_aside;                  // `text` and `running` have changed places; see sources_set_aside
  Text running;                    // while `unapplied`, the text from before
  Text verbatim, running_verbatim; // the same two as they were on the disk; no bytes if that makes no difference
  uint64_t hash, running_hash;     // of `text` and of `running`
} Source;

typedef struct Sources {
  const ProjectDisk *disk;
  ARRAY(Source *) files; // a Source moves only in sources_copy
} Sources;

void sources_free(Sources *sources);
// Replaces the files, and nothing else.
void sources_copy(Sources *to, const Sources *from);
size_t sources_bytes(const Sources *sources);

// Finds or reads a file by its normalized path. An unreadable file is listed too, so that a refresh notices if it
// appears.
Source *sources_open(Sources *sources, const char *path, bool is_entry);

// The file that Lua's messages call `name`, which they shorten to "...its/end.lua" if it is long; or NULL.
const Source *sources_named(const Sources *sources, const char *name, size_t length);

// Reads every file again, and returns whether any was just saved. One that has gone keeps its text, since some editors
// delete a file before they write it.
bool sources_refresh(Sources *sources);

static inline bool source_is_due(const Source *source) { return source->unapplied && !source->set_aside; }

// Records that the game now runs the text of every source that was due.
void sources_mark_applied(Sources *sources);

// Gives the unapplied files that were not just saved the text that the game is running, so that the others can be tried
// without them. Returns whether there were any. sources_bring_back undoes it.
bool sources_set_aside(Sources *sources);
void sources_bring_back(Sources *sources);

// What a Source's `hash` would be if its file held these bytes.
uint64_t source_hash_of(Text bytes);

// The text with the line endings that it had on the disk.
static inline Text source_verbatim(const Source *source) {
  return source->verbatim.bytes ? source->verbatim : source->text;
}

// Returns the text without a byte-order mark or a first line that starts with '#'. Lines keep their numbers.
const char *source_code(const Source *source, size_t *size);

// A line of that text, counted from 1, and its length without its ending; or NULL.
const char *source_line(const Source *source, int number, int *length);
