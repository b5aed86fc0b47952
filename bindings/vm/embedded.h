// The folders of Lua that are compiled into Perigee. bindings/CMakeLists.txt makes these arrays.
#pragma once

typedef struct EmbeddedFile {
  const char *name; // without its folder or its extension
  const char *text;
} EmbeddedFile;

// Each ends with a file that has no name.
extern const EmbeddedFile tilemap_files[], ui_files[], editor_files[];
