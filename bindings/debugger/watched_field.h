// What a WatchedField is made of. A table's address may belong to something else at another time in the run, so a field
// is kept as the way to it from something that the engine can always find.
#pragma once

#include "debug_state.h"
#include "vm/memory_guard.h"

typedef enum FieldRoot { ROOT_GLOBALS, ROOT_MODULES, ROOT_CLASS, ROOT_SCRIPT, ROOT_OBJECT, ROOT_COMPONENT } FieldRoot;

typedef enum FieldStepKind { FIELD_BY_NAME, FIELD_BY_NUMBER, FIELD_UPVALUE, FIELD_METATABLE } FieldStepKind;

// A name that is applied to a vector gives a coordinate.
typedef struct FieldStep {
  FieldStepKind kind;
  Text name; // of a field or an upvalue
  lua_Integer number;
} FieldStep;

struct WatchedField {
  FieldRoot root;
  uint64_t identity; // a class's address, a script's serial or an object's serial
  int slot;          // of a script
  ObjectId object;
  ComponentId component;
  const ComponentType *type; // of that component
  const Property *property;  // of that object or component
  bool reads_setting;        // in place of calling the property's getter
  ARRAY(FieldStep) steps;

  MemoryGuard guard; // of the latest read, unless it is a property
  bool had_script;   // the root's, at that read
};
