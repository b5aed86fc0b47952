// The messages of the Debug Adapter Protocol, on standard input and output. Each is a header that gives its
// Content-Length, an empty line, and that many bytes of JSON.
#pragma once

#include "array.h"
#include "debugger/json.h"
#include "thread.h"

enum { HEADER_MAX_BYTES = 1024, MESSAGE_MAX_BYTES = 4 << 20 };

typedef ARRAY(char) Bytes;

typedef struct Connection {
  Bytes input; // what has arrived, and is not yet a whole message
  bool input_has_ended;
  const char *violation; // why the client's stream could not be read any further, or NULL
  int line_offset;       // added to a line for the client, which may count from 0
  int column_offset;

  Mutex *lock; // for the rest, since any thread may print
  int sent;
  bool output_has_failed;
  Bytes unfinished[2];  // the start of a character whose end is still to be printed, for each stream
  char last_error[512]; // the latest line of standard error
} Connection;

// From now on, whatever the process prints becomes an output event. The connection must not move.
bool connection_open(Connection *connection);
void connection_close(Connection *connection);
// Whether no further request can arrive, or be answered.
bool connection_is_lost(Connection *connection);

typedef struct Request {
  yajl_val message; // owns the rest
  int seq;
  const char *command;
  yajl_val arguments; // or NULL
} Request;

// Waits up to that long for a request. A message that is none is skipped, with a complaint.
bool connection_receive(Connection *connection, double wait_ms, Request *request);
void request_free(Request *request);

// These begin a message and its body. Add the body's members, and then call connection_send.
yajl_gen message_begin_response(const Request *request);
yajl_gen message_begin_event(const char *event);
void connection_send(Connection *connection, yajl_gen message);

// Sends a response with nothing in its body.
void connection_acknowledge(Connection *connection, const Request *request);
// Sends an error response. `code` is one of the protocol's short names for an error, or NULL.
void connection_refuse(Connection *connection, const Request *request, const char *code, const char *reason);
// Shows a line in the client's console, as coming from the debugger.
__attribute__((format(printf, 2, 3))) void connection_log(Connection *connection, const char *format, ...);
