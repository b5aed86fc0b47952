// A log of the disk's responses to a game, from which a replay is served. A request is identified by its operation and
// its path. Its response is logged only when it differs from the previous one, and equal bytes are stored once, as a
// blob. If no response has been logged, a write succeeds, a path resolves to itself and a read fails.
#pragma once

#include "game_disk.h"
#include "key_map.h"

// When a request was made: the journal's step, and how many times the same request was made earlier in that step.
typedef struct RequestTime {
  int step, repeat;
} RequestTime;

typedef struct DiskResponse {
  DiskOperation operation;
  int path;         // a blob
  RequestTime from; // it holds until the next response to the same request
  bool failed;
  int content; // a blob: the bytes, or why it failed
} DiskResponse;

typedef ARRAY(DiskResponse) DiskResponses;

// A zeroed one is empty.
typedef struct DiskLog {
  ARRAY(Text) blobs;         // only grows
  DiskResponses changes;     // in the order of their steps
  ARRAY(IntArray) histories; // for each request, the indices of its responses in `changes`
  KeyMap blob_by_hash, history_by_request;
  KeyMap repeats; // how often each request has been made in the current step
  int step;
} DiskLog;

void disk_log_free(DiskLog *log);

// Finds or adds a blob, and returns its index.
int disk_log_intern(DiskLog *log, const char *bytes, size_t size);
void disk_log_add(DiskLog *log, DiskResponse response);
// Forgets the responses of this step and later ones.
void disk_log_cut(DiskLog *log, int step);

// The requests that follow belong to this step.
void disk_log_begin_step(DiskLog *log, int step);
// The responses that were logged for the current step, to the requests that it has made so far. The caller frees them.
DiskResponses disk_log_served_in_step(const DiskLog *log);
// Passes the request to `disk`, and logs the response.
const char *disk_log_record(DiskLog *log, Disk disk, const DiskRequest *request, Text *text);
// Gives the response that was logged for this request at this time. It touches no file.
const char *disk_log_replay(DiskLog *log, const DiskRequest *request, Text *text);
