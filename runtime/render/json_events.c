#include "json_events.h"

#include <yajl/yajl_parse.h>

// Returns whether YAJL is to go on.
static int send(void *context, JsonEvent event, const void *text, size_t length) {
  JsonReader *reader = context;
  reader->depth += (event == JSON_OBJECT || event == JSON_ARRAY) - (event == JSON_END);
  if (reader->depth > JSON_MAX_DEPTH) return false;
  if (reader->visit) reader->visit(reader->context, event, text, length);
  return true;
}

static int on_null(void *context) { return send(context, JSON_NULL, NULL, 0); }
static int on_boolean(void *context, int value) { return send(context, value ? JSON_TRUE : JSON_FALSE, NULL, 0); }
static int on_number(void *context, const char *text, size_t size) { return send(context, JSON_NUMBER, text, size); }
static int on_string(void *context, const uint8_t *text, size_t size) { return send(context, JSON_STRING, text, size); }
static int on_key(void *context, const uint8_t *text, size_t size) { return send(context, JSON_KEY, text, size); }
static int on_object(void *context) { return send(context, JSON_OBJECT, NULL, 0); }
static int on_array(void *context) { return send(context, JSON_ARRAY, NULL, 0); }
static int on_end(void *context) { return send(context, JSON_END, NULL, 0); }

static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object,
    .yajl_map_key = on_key,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array,
    .yajl_end_array = on_end,
};

const char *json_text(const AssetContent *content) {
  return content->bytes + (strncmp(content->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
}

static void locate(JsonReader *reader, const char *text, size_t offset) {
  reader->line = reader->column = 1;
  for (const char *next = text; next < text + offset; next++) {
    reader->line += *next == '\n';
    reader->column = *next == '\n' ? 1 : reader->column + 1;
  }
}

const char *json_read(JsonReader *reader, const AssetContent *content) {
  const char *text = json_text(content);
  size_t size = content->size - (size_t)(text - content->bytes);
  reader->parser = yajl_alloc(&callbacks, NULL, reader);
  if (!reader->parser) fatal("out of memory");
  if (yajl_parse(reader->parser, (const uint8_t *)text, size) != yajl_status_ok) {
    locate(reader, text, MAX(yajl_get_bytes_consumed(reader->parser), 1) - 1);
    return reader->depth > JSON_MAX_DEPTH ? "it is nested more than 1000 deep" : "it is not valid JSON";
  }
  if (yajl_complete_parse(reader->parser) == yajl_status_ok) return NULL;
  locate(reader, text, size);
  return "the file is cut off";
}

void json_reader_free(JsonReader *reader) {
  if (reader->parser) yajl_free(reader->parser);
  reader->parser = NULL;
}
