// Descriptions: inert, reusable plans, checked in full at the line that makes them and never changed after.
#pragma once

#include "objects/classes.h"

typedef enum DescriptionKind {
  DESCRIBES_OBJECT,
  DESCRIBES_COMPONENT, // a built-in one
  DESCRIBES_SINGLETON,
  DESCRIBES_SCRIPT,
  DESCRIBES_SYSTEM,
  DESCRIBES_SCENE,
  DESCRIBES_REFERENCE,
} DescriptionKind;

// A description's user values; each is nil where there is nothing to hold.
enum {
  DESCRIPTION_PARTS = 1, // of an object or scene: the flattened list of descriptions
  // By key. For a script, the values that it sets. For others, the references that they set, and what keeps their
  // settings' strings and lists alive. For a Ref, this is the path.
  DESCRIPTION_VALUES,
  DESCRIPTION_SOURCE,  // a script's class; or the call of the prefab that made an object; or a scene's ScriptPlace
  DESCRIPTION_DIGESTS, // of a script alone: see fingerprints.h
};

typedef struct Description {
  uint32_t tag;
  DescriptionKind kind;
  const ComponentType *type; // of a built-in component, a singleton or a scene
  ScriptClass *class;        // of a script or system
  uint64_t fingerprint;      // see fingerprints.h
  int object_count, depth;   // of the objects that it makes; they stop just past the scene's limits
  bool has_references;       // in it or its parts
  int setting_count;         // without references, and in the order of the type's properties
  Setting settings[];
} Description;

static inline Description *description_at(lua_State *L, int index) { return vm_to_tagged(L, index, TAG_DESCRIPTION); }
static inline Settings description_settings(const Description *description) {
  return (Settings){description->settings, description->setting_count};
}

const char *description_name(const Description *description);
PropertyTable description_properties(const Description *description);
// What it sets the property to, or the default.
Value description_value(const Description *description, const Property *property);

// The list of parts of the description at `index`, which may be empty.
void description_push_parts(lua_State *L, int index);
// Pushes what one of its user values, a table or nil, has under the key at `key`. The indices are absolute.
int description_push_entry(lua_State *L, int index, int user_value, int key);
// The same but for its source.
void description_push_copy(lua_State *L, int index);

// Where the scene at `index` was described.
ScriptPlace description_scene_place(lua_State *L, int index);

// Raises unless the value is a description of that kind.
Description *description_check(lua_State *L, int index, const char *what, DescriptionKind kind);

// Each pushes a description of the table at `index`. The type is NULL for a GameObject.
void description_make_builtin(lua_State *L, const ComponentType *type, int index);
void description_make_script(lua_State *L, int class_index, int index);

// Defines GameObject and Ref.
void descriptions_open(lua_State *L);
