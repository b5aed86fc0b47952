#include "recording/frames.h"

#include <stdlib.h>
#include <zlib.h>

#include "little_endian.h"
#include "recording/format.h"

// As much of the magic number as survives a transfer that takes the file for text.
enum { NAME_SIZE = 4 };
enum { FIRST_CAPACITY = 4096 };

static size_t read_checked(Frames *frames, uint8_t *bytes, size_t size) {
  size_t count = fread(bytes, 1, size, frames->file);
  frames->check = (uint32_t)crc32_z(frames->check, bytes, count);
  frames->bytes_read += count;
  return count;
}

static FrameStatus read_check(Frames *frames) {
  uint8_t bytes[4];
  if (fread(bytes, 1, sizeof bytes, frames->file) < sizeof bytes) return FRAME_CUT;
  frames->bytes_read += sizeof bytes;
  return little_endian_get(bytes, sizeof bytes) == frames->check ? FRAME_WHOLE : FRAME_DAMAGED;
}

FrameStatus frames_read_header(Frames *frames, uint32_t *version) {
  uint8_t bytes[RECORDING_MAGIC_SIZE + 4] = {0};
  size_t count = read_checked(frames, bytes, sizeof bytes);
  if (memcmp(bytes, RECORDING_MAGIC, MIN(count, NAME_SIZE)) != 0) return FRAME_FOREIGN;
  if (memcmp(bytes, RECORDING_MAGIC, MIN(count, RECORDING_MAGIC_SIZE)) != 0) return FRAME_DAMAGED;
  *version = (uint32_t)little_endian_get(bytes + RECORDING_MAGIC_SIZE, 4);
  return count < sizeof bytes ? FRAME_CUT : read_check(frames);
}

// Memory follows the bytes that are really there, not the size that the record claims.
static bool read_payload(Frames *frames) {
  for (size_t done = 0; done < frames->size;) {
    if (done == frames->capacity) {
      frames->capacity = MAX(2 * frames->capacity, FIRST_CAPACITY);
      uint8_t *grown = realloc(frames->payload, frames->capacity);
      if (!grown) fatal("there is no memory for the recording");
      frames->payload = grown;
    }
    size_t wanted = MIN(frames->size, frames->capacity) - done;
    if (read_checked(frames, frames->payload + done, wanted) < wanted) return false;
    done += wanted;
  }
  return true;
}

FrameStatus frames_read_record(Frames *frames) {
  uint8_t head[5];
  frames->start = frames->bytes_read;
  if (read_checked(frames, head, sizeof head) < sizeof head) return FRAME_CUT;
  FrameStatus status = read_check(frames);
  if (status != FRAME_WHOLE) return status;
  frames->kind = head[0];
  frames->size = little_endian_get(head + 1, 4);
  return read_payload(frames) ? read_check(frames) : FRAME_CUT;
}

void frames_free(Frames *frames) { free(frames->payload); }
