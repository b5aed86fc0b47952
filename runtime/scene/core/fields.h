// How property values are kept in their owners' structs, and the one path by which they are edited.
//
// A field has the C type of its member of Value. Strings and lists are shared copies in the arena. Nil is a NULL
// string or shader, a zeroed id or grid, or NaN in a number, vector, rotation, range, colour or bounds.
#pragma once

#include "state.h"

#define TABLE_OF(properties)                                                                                           \
  { properties, COUNT_OF(properties) }

// For a property in the struct that `owner_type`'s member `settings` points to. A table can have one such struct.
#define SHARED_FIELD(owner_type, settings_type, name)                                                                  \
  .field = offsetof(settings_type, name), .shared = {offsetof(owner_type, settings), sizeof(settings_type)}

enum { SHARED_PART_MAX_SIZE = 192 };

// For a number from 0 to `most` that affects only looks.
#define CLAMPED_NUMBER(value, most) PROPERTY_NUMBER, PROPERTY_CLAMPED, .initial = {.number = (value)}, .max = (most)

#define NIL_VALUE ((Value){.is_nil = true})
#define NIL_COLOR ((Color){NAN, NAN, NAN, NAN})

static inline bool color_is_nil(Color color) { return isnan(color.r); }

typedef const char *OwnerCheck(const Scene *scene, const void *owner);

// Writes the message and returns false.
__attribute__((format(printf, 2, 3))) bool refuse(Problem *problem, const char *format, ...);

// Calls settings_check, and also checks that the objects referred to are alive and that there is memory left.
bool fields_accept(const Scene *scene, PropertyTable table, Settings settings, Problem *problem);
// Sets every described property of an owner to its setting, or else its default. The owner may be zeroed or already
// filled. It calls no `apply` function.
void fields_fill(Scene *scene, void *owner, PropertyTable table, Settings settings);
void fields_free(Scene *scene, void *owner, PropertyTable table);

Value field_get(Scene *scene, void *owner, const Property *property);

// For a type whose nil is NaN, which it may leave as that.
static inline Value field_get_plain(Scene *scene, void *owner, const Property *property) {
  return property->get ? property->get(scene, owner) : field_get(scene, owner, property);
}

// `check`, if given, sees the owner with the new value in it; if it refuses, the old one is put back.
bool field_edit(Scene *scene, void *owner, const Property *property, Value value, OwnerCheck *check, Problem *problem);

// The loaded asset that a property's path names, or NULL.
static inline const Asset *asset_at_path(const Scene *scene, AssetKind kind, const char *path) {
  return path ? assets_find(scene->assets, kind, path) : NULL;
}

// For Property.check: both coordinates of a vector must be whole numbers.
const char *check_whole_vector(Value value);

// Release the result with scene_release_interned.
const char *string_intern(Scene *scene, const char *string);
