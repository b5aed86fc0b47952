#include "os_error.h"

#include <errno.h>
#include <string.h>

static const int native_numbers[] = {
    [OS_ERROR_NOT_FOUND] = ENOENT,           [OS_ERROR_EXISTS] = EEXIST,
    [OS_ERROR_IS_FOLDER] = EISDIR,           [OS_ERROR_TOO_LARGE] = EFBIG,
    [OS_ERROR_NAME_TOO_LONG] = ENAMETOOLONG, [OS_ERROR_NO_MEMORY] = ENOMEM,
};

const char *os_error_text(OsError error) {
  if (error == OS_OK) return NULL;
  if (error == OS_ERROR_NOT_PLAIN_FILE) return "it is not a plain file";
  return strerror(error >= OS_ERROR_NATIVE ? (int)error - OS_ERROR_NATIVE : native_numbers[error]);
}

OsError os_last_error(void) {
  int number = errno ? errno : EIO;
  for (size_t error = 0; error < sizeof native_numbers / sizeof *native_numbers; error++)
    if (native_numbers[error] == number) return (OsError)error;
  return (OsError)(OS_ERROR_NATIVE + number);
}
