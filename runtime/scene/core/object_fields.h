// The properties that every GameObject has, for an ObjectType to list in its table beside those of its transform.
#pragma once

#include "fields.h"

const char *object_set_name(Scene *scene, void *object, Value value);
const char *object_set_tag(Scene *scene, void *object, Value value);
void object_apply_active(Scene *scene, void *object);
Value object_get_parent(Scene *scene, void *object);
const char *object_set_parent(Scene *scene, void *owner, Value value);
Value object_get_serial(Scene *scene, void *object);

// clang-format off
#define OBJECT_NAME_PROPERTIES                                                                                         \
  {"name", PROPERTY_STRING, .initial = {.string = "GameObject"}, .field = offsetof(Object, name),                      \
   .set = object_set_name},                                                                                            \
  {"key", PROPERTY_STRING, PROPERTY_OPTIONAL, {.is_nil = true}, .field = offsetof(Object, key)},                       \
  {"tag", PROPERTY_STRING, PROPERTY_OPTIONAL, {.is_nil = true}, .field = offsetof(Object, tag), .set = object_set_tag}
#define OBJECT_ACTIVE_PROPERTY                                                                                         \
  {"active", PROPERTY_BOOLEAN, .initial = {.boolean = true}, .field = offsetof(Object, active),                        \
   .apply = object_apply_active}
#define OBJECT_PARENT_PROPERTY(kind)                                                                                     \
  {"parent", PROPERTY_OBJECT, PROPERTY_LIVE_ONLY | PROPERTY_OPTIONAL | (kind), .get = object_get_parent,               \
   .set = object_set_parent}
#define OBJECT_ID_PROPERTY {"id", PROPERTY_INTEGER, PROPERTY_READ_ONLY, .get = object_get_serial}
// clang-format on
