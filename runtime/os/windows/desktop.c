#include "desktop.h"

#include "system.h"

bool desktop_may_exist(void) { return true; }

void desktop_show_failure(const char *message) {
  enum { CAPACITY = 2048 };
  wchar_t text[CAPACITY];
  // A program that was started without a console has no standard error.
  if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN) return;
  if (MultiByteToWideChar(CP_UTF8, 0, message, -1, text, CAPACITY)) MessageBoxW(NULL, text, NULL, MB_ICONERROR);
}
