// The numbers of the recording format, which docs/formats.md defines. None of them may change.
#pragma once

#include "session/recording/journal.h"

#define RECORDING_MAGIC "\x89PGR\r\n\x1a\n"
enum { RECORDING_MAGIC_SIZE = 8, RECORDING_VERSION = 2 };

// A reader skips a small letter that it does not know, and refuses any other kind.
typedef enum RecordKind {
  RECORD_GAME = 'G',
  RECORD_BLOB = 'B',
  RECORD_RESPONSE = 'A',
  RECORD_INPUT = 'I',
  RECORD_MOUSE = 'M',
  RECORD_MOUSE_DELTA = 'D',
  RECORD_PADS = 'P',
  RECORD_WHEEL_AND_TEXT = 'W',
  RECORD_FINGERS = 'F',
  RECORD_LOAD = 'L',
  RECORD_TICKS = 'T',
  RECORD_RELOAD = 'R',
  RECORD_EDIT = 'E',
  RECORD_STATEMENT = 'S',
  RECORD_CHECKPOINT = 'C',
  RECORD_UNDO = 'U',
  RECORD_END = 'Z',
} RecordKind;

// An input record has this many words of a ButtonSet, and a record of the pads has the others.
enum { INPUT_RECORD_WORDS = INPUT_PAD1_A / 64 };

enum { STEP_FAILED_BIT = 1, STEP_TIMED_OUT_BIT = 2 };

_Static_assert(DISK_READ_SCENE == 0 && DISK_READ_SCRIPT == 1 && DISK_READ_ASSET == 2 && DISK_READ_DATA == 3 &&
                   DISK_RESOLVE == 4 && DISK_WRITE == 5 && DISK_APPEND == 6,
               "recordings store a DiskOperation");
_Static_assert(EDIT_CONSOLE == 0 && EDIT_SET == 1 && EDIT_DRAG == 2 && EDIT_RESTART == 3 && EDIT_DRAG3 == 4 &&
                   EDIT_STATEMENT == 5 && EDIT_OBJECT_ITSELF == -1,
               "recordings store an EditKind");
_Static_assert(INPUT_BUTTON_COUNT == 384 && INPUT_PAD1_A == 256 && PAD_BLOCK == 32 && INPUT_MOUSE1 == 232 &&
                   INPUT_PAD_A == 237 && PAD_AXIS_COUNT == 6 && INPUT_TOUCH_COUNT == 10 && INPUT_TEXT_BYTES == 256 &&
                   TOUCH_PRESSED == 1 && TOUCH_RELEASED == 2,
               "recordings store an Input");
