// Reads and writes the JSON of the protocol's messages, with YAJL.
#pragma once

#include <yajl/yajl_gen.h>
#include <yajl/yajl_tree.h>

#include "common.h"

// Returns NULL, and says why, unless the bytes are one JSON value. They must be followed by a zero.
yajl_val json_parse(const char *bytes, size_t size, const char **problem);

// These accept NULL or any value as the object. A member that is missing, or has another type, gives NULL or the
// fallback.
yajl_val json_member(yajl_val object, const char *key, yajl_type type);
const char *json_string(yajl_val object, const char *key);
int json_integer(yajl_val object, const char *key, int fallback);
bool json_boolean(yajl_val object, const char *key, bool fallback);
// Whether the member is there, and is not null.
bool json_has(yajl_val object, const char *key);

// It is 0 for NULL.
static inline int json_length(yajl_val array) { return array ? (int)array->u.array.len : 0; }
static inline yajl_val json_item(yajl_val array, int index) { return array->u.array.values[index]; }

// These write a member of an object or, with a NULL key, an item of an array.
void json_begin_object(yajl_gen out, const char *key);
void json_begin_array(yajl_gen out, const char *key);
// A byte that is not part of valid UTF-8 becomes the replacement character.
void json_put_bytes(yajl_gen out, const char *key, const char *bytes, size_t size);
// A NULL text writes nothing.
void json_put_string(yajl_gen out, const char *key, const char *text);
void json_put_integer(yajl_gen out, const char *key, int64_t value);
void json_put_boolean(yajl_gen out, const char *key, bool value);
void json_put_null(yajl_gen out, const char *key);

static inline void json_end_object(yajl_gen out) { yajl_gen_map_close(out); }
static inline void json_end_array(yajl_gen out) { yajl_gen_array_close(out); }
