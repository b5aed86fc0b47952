#include "debugger/connection.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "heap.h"
#include "protocol_streams.h"
#include "utf8_validity.h"

#define HEADER_END "\r\n\r\n"
#define LENGTH_FIELD "content-length:"

static yajl_gen begin_message(const char *type) {
  yajl_gen message = yajl_gen_alloc(NULL);
  if (!message) fatal("out of memory");
  json_begin_object(message, NULL);
  json_put_string(message, "type", type);
  return message;
}

static yajl_gen begin_response(const Request *request, bool success) {
  yajl_gen message = begin_message("response");
  json_put_integer(message, "request_seq", request->seq);
  json_put_string(message, "command", request->command);
  json_put_boolean(message, "success", success);
  return message;
}

yajl_gen message_begin_response(const Request *request) {
  yajl_gen message = begin_response(request, true);
  json_begin_object(message, "body");
  return message;
}

yajl_gen message_begin_event(const char *event) {
  yajl_gen message = begin_message("event");
  json_put_string(message, "event", event);
  json_begin_object(message, "body");
  return message;
}

// The lock is held. A message is numbered last, since output may be sent while it is being made.
static void send_locked(Connection *connection, yajl_gen message) {
  json_end_object(message);
  json_put_integer(message, "seq", ++connection->sent);
  json_end_object(message);
  const unsigned char *json;
  size_t size;
  yajl_gen_get_buf(message, &json, &size);
  char *framed = heap_format("Content-Length: %zu" HEADER_END "%s", size, (const char *)json);
  if (!connection->output_has_failed) connection->output_has_failed = !protocol_streams_write(framed, strlen(framed));
  free(framed);
  yajl_gen_free(message);
}

void connection_send(Connection *connection, yajl_gen message) {
  protocol_streams_flush();
  mutex_lock(connection->lock);
  send_locked(connection, message);
  mutex_unlock(connection->lock);
}

static yajl_gen begin_output(const char *category, const char *bytes, size_t size) {
  yajl_gen message = message_begin_event("output");
  json_put_string(message, "category", category);
  json_put_bytes(message, "output", bytes, size);
  return message;
}

// A buffer may be flushed in the middle of a character. This is the size without that character.
static int size_of_whole_characters(const Bytes *text) {
  enum { MAX_CHARACTER_BYTES = 4 };
  int start = text->count - 1;
  while (start > 0 && text->count - start < MAX_CHARACTER_BYTES && utf8_continues(text->items[start])) start--;
  int size = text->count - start, first = (unsigned char)text->items[start];
  int needed = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : first >= 0xc0 ? 2 : 1;
  return size < needed ? start : text->count;
}

static void append(Bytes *text, const char *bytes, size_t size) {
  array_reserve(HEAP, *text, text->count + (int)size + 1);
  memcpy(text->items + text->count, bytes, size);
  text->count += (int)size;
  text->items[text->count] = '\0';
}

static void drop_start(Bytes *text, int size) {
  text->count -= size;
  memmove(text->items, text->items + size, (size_t)text->count + 1);
}

static void send_printed(void *context, bool is_error, const char *bytes, size_t size) {
  enum { BYTES_PER_EVENT = 1 << 16 };
  Connection *connection = context;
  mutex_lock(connection->lock);
  Bytes *text = &connection->unfinished[is_error];
  for (size_t done = 0; done < size; done += BYTES_PER_EVENT) {
    append(text, bytes + done, MIN(size - done, BYTES_PER_EVENT));
    int whole = size_of_whole_characters(text);
    if (is_error)
      snprintf(connection->last_error, sizeof connection->last_error, "%.*s", (int)strcspn(text->items, "\n"),
               text->items);
    if (whole > 0) send_locked(connection, begin_output(is_error ? "stderr" : "stdout", text->items, (size_t)whole));
    drop_start(text, whole);
  }
  mutex_unlock(connection->lock);
}

bool connection_open(Connection *connection) {
  *connection = (Connection){.lock = mutex_create()};
  if (connection->lock && protocol_streams_open(send_printed, connection)) return true;
  if (connection->lock) mutex_destroy(connection->lock);
  return false;
}

void connection_close(Connection *connection) {
  protocol_streams_close();
  mutex_destroy(connection->lock);
  array_free(HEAP, connection->input);
  array_free(HEAP, connection->unfinished[0]);
  array_free(HEAP, connection->unfinished[1]);
}

bool connection_is_lost(Connection *connection) {
  mutex_lock(connection->lock);
  bool output_has_failed = connection->output_has_failed;
  mutex_unlock(connection->lock);
  return output_has_failed || connection->input_has_ended || connection->violation;
}

void connection_acknowledge(Connection *connection, const Request *request) {
  connection_send(connection, message_begin_response(request));
}

// The reason goes in a variable, because a client would take any braces in the format for the names of variables.
void connection_refuse(Connection *connection, const Request *request, const char *code, const char *reason) {
  yajl_gen message = begin_response(request, false);
  json_put_string(message, "message", code ? code : reason);
  json_begin_object(message, "body");
  json_begin_object(message, "error");
  json_put_integer(message, "id", 1);
  json_put_string(message, "format", "{reason}");
  json_begin_object(message, "variables");
  json_put_string(message, "reason", reason);
  json_end_object(message);
  json_put_boolean(message, "showUser", strcmp(request->command, "evaluate") != 0 && !code);
  json_end_object(message);
  connection_send(connection, message);
}

void connection_log(Connection *connection, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *line = heap_format_list(format, arguments);
  va_end(arguments);
  size_t size = strlen(line) + 1;
  line[size - 1] = '\n';
  connection_send(connection, begin_output("console", line, size));
  free(line);
}

static bool begins_with_length_field(const char *line) {
  for (size_t i = 0; i < strlen(LENGTH_FIELD); i++)
    if (tolower((unsigned char)line[i]) != LENGTH_FIELD[i]) return false;
  return true;
}

// Returns -1 if the header has no valid Content-Length. Its other fields are ignored.
static long content_length(const char *header, const char *end) {
  for (const char *line = header; line < end; line = strstr(line, "\r\n") + 2) {
    if (!begins_with_length_field(line)) continue;
    const char *digits = line + strlen(LENGTH_FIELD) + strspn(line + strlen(LENGTH_FIELD), " \t");
    char *rest;
    long length = strtol(digits, &rest, 10);
    return isdigit((unsigned char)*digits) && rest[strspn(rest, " \t")] == '\r' ? length : -1;
  }
  return -1;
}

// Returns the content of the first message, or NULL if it has not all arrived. After a bad header there is no telling
// where the next message begins.
static char *take_content(Connection *connection, size_t *size) {
  Bytes *input = &connection->input;
  if (input->count == 0 || connection->violation) return NULL;
  const char *end = strstr(input->items, HEADER_END);
  if ((end ? end - input->items : input->count) > HEADER_MAX_BYTES)
    connection->violation = "a header is longer than 1024 bytes";
  if (!end || connection->violation) return NULL;
  long length = content_length(input->items, end), start = end - input->items + (long)strlen(HEADER_END);
  if (length < 0) connection->violation = "a header has no valid Content-Length";
  if (length > MESSAGE_MAX_BYTES) connection->violation = "a message is larger than 4 MB";
  if (connection->violation || start + length > input->count) return NULL;
  *size = (size_t)length;
  char *content = memcpy(heap_alloc(*size + 1), input->items + start, *size);
  drop_start(input, (int)(start + length));
  return content;
}

static bool parse_request(Connection *connection, const char *content, size_t size, Request *request) {
  const char *problem;
  yajl_val message = json_parse(content, size, &problem);
  *request = (Request){message, json_integer(message, "seq", -1), json_string(message, "command"),
                       json_member(message, "arguments", yajl_t_object)};
  const char *type = json_string(message, "type");
  if (type && strcmp(type, "request") == 0 && request->seq >= 0 && request->command) return true;
  connection_log(connection, "perigee: skipped a message from the client: %s",
                 message ? "it is not a request with a seq and a command" : problem);
  request_free(request);
  return false;
}

static bool read_more(Connection *connection, double wait_ms) {
  char bytes[1 << 14];
  if (connection->input_has_ended || connection->violation) return false;
  size_t count = protocol_streams_read(bytes, sizeof bytes, wait_ms, &connection->input_has_ended);
  append(&connection->input, bytes, count);
  return count > 0;
}

bool connection_receive(Connection *connection, double wait_ms, Request *request) {
  for (;;) {
    size_t size;
    char *content = take_content(connection, &size);
    if (!content && !read_more(connection, wait_ms)) return false;
    bool is_request = content && parse_request(connection, content, size, request);
    free(content);
    if (is_request) return true;
  }
}

void request_free(Request *request) {
  yajl_tree_free(request->message);
  *request = (Request){0};
}
