#include "file.h"

bool file_is_same(const char *first, const char *second) {
  FileStatus a, b;
  return !file_status(first, &a) && !file_status(second, &b) && a.device == b.device && a.inode == b.inode;
}

OsError file_flush(FILE *stream) { return fflush(stream) != 0 || ferror(stream) ? os_last_error() : OS_OK; }

OsError file_close(FILE *stream) {
  OsError error = file_flush(stream);
  return fclose(stream) != 0 && !error ? os_last_error() : error;
}
