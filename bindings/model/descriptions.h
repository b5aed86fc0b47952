// Descriptions are the immutable, reusable values that `GameObject { ... }` and the like return, and from which live
// objects are spawned. Each is fully validated at the line that makes it.
#pragma once

#include "classes.h"
#include "packed_settings.h"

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
  DESCRIPTION_SOURCE,  // a script's class; or the call of the prefab that made an object
  DESCRIPTION_DIGESTS, // of a script alone: see fingerprints.h
  // Of a scene, and of any other but an object that has references: the file and the line that made it.
  DESCRIPTION_FILE,
  DESCRIPTION_LINE,
};

// One is kept for every object and component, so it is small: it has only as many user values as it needs.
typedef struct Description {
  uint32_t tag;
  int object_count;          // objects that it spawns; like `depth`, clamped to the scene's limit plus one
  const ComponentType *type; // of a built-in component, a singleton or a scene
  ScriptClass *class;        // of a script or system
  uint64_t fingerprint;      // see fingerprints.h
  int64_t collider_count : 22, joint_count : 22; // clamped to the scene's limit on objects
  int64_t depth : 16;
  int site;                                    // see call_sites.h
  uint8_t kind;                                // a DescriptionKind
  bool has_references : 1;                     // in it or its parts
  bool is_3d : 1;                              // of an object: it is a GameObject3D
  bool has_colliders2 : 1, has_colliders3 : 1; // in it or its parts, of 2D and of 3D
  bool has_loose_mesh : 1; // in it or its parts is a mesh collider that belongs to none of their bodies
  bool is_of_piece : 1;    // it stands in for the description that a piece of a cut object never had
  uint16_t packed_size;
  unsigned char packed[]; // its settings without references, in the order of the type's properties
} Description;

static inline Description *description_at(lua_State *L, int index) { return vm_to_tagged(L, index, TAG_DESCRIPTION); }

// Pushes one of its user values, and returns its type.
static inline int description_push_held(lua_State *L, int index, int user_value) {
  int type = lua_getiuservalue(L, index, user_value);
  return type == LUA_TNONE ? LUA_TNIL : type;
}

// The settings are valid as long as both the description and `room` are.
Settings description_settings(const Description *description, SettingsRoom *room);

PropertyTable description_properties(const Description *description);
const char *description_name(const Description *description);
// Returns the value that the description gives the property, or the default.
Value description_value(const Description *description, const Property *property);

// Pushes the list of parts of the description at `index`, which may be empty.
void description_push_parts(lua_State *L, int index);
// Pushes what one of its user values, a table or nil, has under the key at `key`. The indices are absolute.
int description_push_entry(lua_State *L, int index, int user_value, int key);
// Pushes a copy of the description at `index`, without its DESCRIPTION_SOURCE.
void description_push_copy(lua_State *L, int index);

// Updates the `class` of a script's description after a reload may have replaced its DESCRIPTION_SOURCE. The index is
// absolute. Any other userdata is left alone, even one that has no tag.
void description_follow_class(lua_State *L, int index);
// Where the description at `index` was made, if it keeps that.
ScriptPlace description_place(lua_State *L, int index);

// Raises unless the value is a description of that kind.
Description *description_check(lua_State *L, int index, const char *what, DescriptionKind kind);

// Raises unless a description of that type, or for NULL of a GameObject, may have the key at index `key`.
void description_check_key(lua_State *L, const ComponentType *type, int key);

// Each pushes a description of the table at `index`. The type is NULL for a GameObject.
void description_make_builtin(lua_State *L, const ComponentType *type, int index);
void description_make_object(lua_State *L, bool is_3d, int index);
void description_make_script(lua_State *L, int class_index, int index);

// Defines GameObject, GameObject3D and Ref.
void descriptions_open(lua_State *L);
