// Reads a JSON file with YAJL, as a series of events, so that a large one needs no tree in memory.
#pragma once

#include "assets.h"

enum { JSON_MAX_DEPTH = 1000 };

// Each object and array is closed by a JSON_END. A number comes as its text.
typedef enum JsonEvent {
  JSON_NULL,
  JSON_FALSE,
  JSON_TRUE,
  JSON_NUMBER,
  JSON_STRING,
  JSON_KEY,
  JSON_OBJECT,
  JSON_ARRAY,
  JSON_END
} JsonEvent;

// The text has no terminating zero.
typedef void JsonVisitor(void *context, JsonEvent event, const char *text, size_t length);

// Fill in the first two members, and leave the others zero.
typedef struct JsonReader {
  JsonVisitor *visit; // NULL only checks the file
  void *context;
  int line, column; // of a fault, from 1
  int depth;
  struct yajl_handle_t *parser;
} JsonReader;

// The file's text, without the byte order mark that some editors write.
const char *json_text(const AssetContent *content);
// Returns NULL, or what is wrong with the file. The visitor may leave by a longjmp.
const char *json_read(JsonReader *reader, const AssetContent *content);
void json_reader_free(JsonReader *reader);
