#include "debugger/json.h"

#include <limits.h>
#include <stdlib.h>

#include "heap.h"
#include "json_events.h"
#include "utf8_validity.h"

static const char replacement_character[] = {'\xef', '\xbf', '\xbd'};

// YAJL's tree has no limit on its depth and leaks after an error, so the text is checked without it first.
yajl_val json_parse(const char *bytes, size_t size, const char **problem) {
  JsonReader checker = {0};
  bool is_valid = !json_read(&checker, &(AssetContent){.bytes = (char *)bytes, .size = size});
  *problem = checker.depth > JSON_MAX_DEPTH ? "it is nested too deeply" : "it is not valid JSON";
  json_reader_free(&checker);
  return is_valid ? yajl_tree_parse(bytes, NULL, 0) : NULL;
}

yajl_val json_member(yajl_val object, const char *key, yajl_type type) {
  return YAJL_IS_OBJECT(object) ? yajl_tree_get(object, (const char *[]){key, NULL}, type) : NULL;
}

const char *json_string(yajl_val object, const char *key) {
  yajl_val value = json_member(object, key, yajl_t_string);
  return value ? value->u.string : NULL;
}

int json_integer(yajl_val object, const char *key, int fallback) {
  yajl_val value = json_member(object, key, yajl_t_number);
  return YAJL_IS_INTEGER(value) && value->u.number.i > INT_MIN && value->u.number.i < INT_MAX ? (int)value->u.number.i
                                                                                              : fallback;
}

bool json_boolean(yajl_val object, const char *key, bool fallback) {
  return json_member(object, key, yajl_t_true) || (fallback && !json_member(object, key, yajl_t_false));
}

bool json_has(yajl_val object, const char *key) {
  return json_member(object, key, yajl_t_any) && !json_member(object, key, yajl_t_null);
}

static void put_key(yajl_gen out, const char *key) {
  if (key) yajl_gen_string(out, (const unsigned char *)key, strlen(key));
}

void json_begin_object(yajl_gen out, const char *key) {
  put_key(out, key);
  yajl_gen_map_open(out);
}

void json_begin_array(yajl_gen out, const char *key) {
  put_key(out, key);
  yajl_gen_array_open(out);
}

void json_put_bytes(yajl_gen out, const char *key, const char *bytes, size_t size) {
  char *valid = heap_alloc(size * sizeof replacement_character + 1), *end = valid;
  for (size_t done = 0; done < size;) {
    size_t character = utf8_valid_size(bytes + done, size - done);
    size_t written = character ? character : sizeof replacement_character;
    memcpy(end, character ? bytes + done : replacement_character, written);
    end += written;
    done += MAX(character, 1);
  }
  put_key(out, key);
  yajl_gen_string(out, (const unsigned char *)valid, (size_t)(end - valid));
  free(valid);
}

void json_put_string(yajl_gen out, const char *key, const char *text) {
  if (text) json_put_bytes(out, key, text, strlen(text));
}

void json_put_integer(yajl_gen out, const char *key, int64_t value) {
  put_key(out, key);
  yajl_gen_integer(out, value);
}

void json_put_boolean(yajl_gen out, const char *key, bool value) {
  put_key(out, key);
  yajl_gen_bool(out, value);
}

void json_put_null(yajl_gen out, const char *key) {
  put_key(out, key);
  yajl_gen_null(out);
}
