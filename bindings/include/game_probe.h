// One property, named by text and read between ticks. Reading changes nothing and runs no script.
#pragma once

#include "game.h"

typedef struct Probe Probe;
typedef ARRAY(Probe *) Probes;

typedef enum ReadingKind {
  READING_NONE,
  READING_BOOLEAN,
  READING_INTEGER,
  READING_NUMBER,
  READING_VECTOR,
  READING_TEXT, // a string, a choice, or the name of an object; valid until the game next changes
} ReadingKind;

typedef struct Reading {
  ReadingKind kind;
  union {
    bool boolean;
    int64_t integer;
    double number;
    Vec2 vector;
    struct {
      const char *bytes;
      size_t length;
    } text;
  };
} Reading;

// The name is "OBJECT/property", "OBJECT/Component.property" or "System.property", followed by any ".field" and
// "[index]". Returns NULL, and says why, if no game could have that.
Probe *probe_create(const char *name, Problem *problem);
// Adds the world position and rotation of the first object of each name that has a body, a character or a script.
void probes_add_named_movers(Probes *probes, Game *game);
void probe_destroy(Probe *probe);

const char *probe_name(const Probe *probe);
Reading probe_read(Probe *probe, Game *game);
// Whether it is a built-in vector, which is known even while its object is absent.
bool probe_is_vector(const Probe *probe);
// If no reading has found it, why not; otherwise NULL.
const char *probe_never_found(const Probe *probe);
