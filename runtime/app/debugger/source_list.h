// How the client is told where code is. That is a file's path if the file has the code that is running. Otherwise it is
// a reference, by which the client asks for the text: a recording's, or that from before a save.
#pragma once

#include "debugger/json.h"
#include "session/session.h"

typedef struct ReferencedSource {
  char *name, *text; // the name is the path within the project
} ReferencedSource;

// Zero-initialise one. References count from 1.
typedef ARRAY(ReferencedSource) SourceList;

void source_list_free(SourceList *sources);
// Returns NULL for an unknown reference.
const ReferencedSource *source_list_find(const SourceList *sources, int reference);
// Writes the `source` member for one of the game's scripts.
void source_list_put(SourceList *sources, yajl_gen out, const Session *session, const char *name);

// The caller frees what these return.

// Where the script would be on the disk. A recording's scripts are looked for in the current folder.
char *source_path_of(const Session *session, const char *name);
// The same path with no symbolic links, or as it is if there is no such file.
char *source_resolve(const char *path);
// Returns NULL if the file cannot be read.
char *source_read(const char *path);
