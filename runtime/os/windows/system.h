// What the files of this folder share: Windows' own header, its errors, and its UTF-16 paths.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <stdint.h>
#include <windows.h>

#include "file_path.h"
#include "os_error.h"

// The cause of the failure that a function of Windows has just reported.
OsError windows_last_error(void);

enum { WIDE_PATH_CAPACITY = PATH_CAPACITY + 8 };

typedef struct WidePath {
  wchar_t text[WIDE_PATH_CAPACITY];
} WidePath;

// Gives the absolute path in the form that may be longer than 260 letters.
OsError path_to_wide(const char *path, WidePath *wide);
// Gives it without that form's prefix, and with slashes.
OsError path_from_wide(const wchar_t *wide, char path[PATH_CAPACITY]);

// Opens a file or a folder without keeping other programs from reading, writing, renaming or deleting it.
OsError handle_open(const char *path, DWORD access, DWORD disposition, DWORD flags, HANDLE *handle);
// The same for a plain file, whose size it also gives.
OsError plain_file_open(const char *path, DWORD access, DWORD disposition, HANDLE *handle, size_t *size);
OsError handle_write_all(HANDLE handle, const void *bytes, size_t size);

// An editor or a virus scanner may hold a file for a moment. If the last failure could be that, this waits a little
// and returns true, until it has done so often enough. `*attempts` starts at 0.
bool wait_while_in_use(int *attempts);

// Nanoseconds since 1970 began.
static inline int64_t file_time_to_ns(int64_t ticks) { return (ticks - INT64_C(116444736000000000)) * 100; }

static inline int64_t file_time_ticks(FILETIME time) { return (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime; }

double thread_processor_ms(HANDLE thread);

// Does what Ctrl-C does, and ends the process if that has not ended by itself in time. Call it on a spare thread.
void interrupt_and_wait(void);
