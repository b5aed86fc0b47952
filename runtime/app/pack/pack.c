#include "pack/pack.h"

#include <stdlib.h>
#include <zlib.h>

#include "browser.h"
#include "file.h"
#include "file_path.h"
#include "heap.h"
#include "little_endian.h"
#include "report.h"

typedef struct ByteReader {
  const uint8_t *at, *end;
} ByteReader;

// These return NULL if the bytes run out.
static const uint8_t *take(ByteReader *reader, uint64_t size) {
  if (size > (uint64_t)(reader->end - reader->at)) return NULL;
  reader->at += size;
  return reader->at - size;
}

static const char *take_text(ByteReader *reader) {
  const uint8_t *zero = memchr(reader->at, 0, (size_t)(reader->end - reader->at));
  return zero ? (const char *)take(reader, (uint64_t)(zero + 1 - reader->at)) : NULL;
}

static bool read_file(Pack *pack, ByteReader *reader) {
  const char *path = take_text(reader);
  const uint8_t *number = take(reader, PACK_NUMBER_SIZE);
  if (!path || !number) return false;
  uint64_t size = little_endian_get(number, PACK_NUMBER_SIZE);
  array_push(HEAP, pack->files, {path, take(reader, size), size});
  return array_last(pack->files).bytes != NULL;
}

static bool read_game(Pack *pack, const PackStamp *stamp) {
  const uint8_t *bytes = pack->executable.bytes;
  size_t size = pack->executable.size - PACK_CHECKSUM_SIZE;
  if (crc32_z(0, bytes, size) != little_endian_get(bytes + size, PACK_CHECKSUM_SIZE)) return false;
  ByteReader reader = {bytes, bytes + size};
  if (little_endian_get(stamp->version, PACK_NUMBER_SIZE) != PACK_VERSION ||
      !take(&reader, little_endian_get(stamp->game_offset, PACK_NUMBER_SIZE)))
    return false;
  pack->name = take_text(&reader);
  pack->scene = take_text(&reader);
  if (!pack->scene || !pack_accepts_name(pack->name)) return false;
  while (reader.at < reader.end)
    if (!read_file(pack, &reader)) return false;
  return true;
}

static char *save_folder_of(const char *name) {
  char data[PATH_CAPACITY];
  return path_of_user_data(data) ? heap_format("%s/perigee/%s", data, name) : NULL;
}

bool pack_is_present(void) {
  if (IN_BROWSER) return file_exists(path_of_own_executable());
  PackStamp stamp = pack_own_stamp();
  return little_endian_get(stamp.version, PACK_NUMBER_SIZE) != 0;
}

bool pack_open(Pack *pack) {
  *pack = (Pack){0};
  OsError error = mapped_file_open(&pack->executable, path_of_own_executable());
  if (error) {
    report("this game cannot read its own file, %s: %s", path_of_own_executable(), os_error_text(error));
    return false;
  }
  PackStamp own = pack_own_stamp();
  const PackStamp *stamp = IN_BROWSER ? pack_find_stamp(pack->executable.bytes, pack->executable.size) : &own;
  if (!stamp || !read_game(pack, stamp)) {
    report("this game's file is damaged: it was cut short or changed after it was packed. Get a new copy.");
    return false;
  }
  pack->save_folder = save_folder_of(pack->name);
  return true;
}

void pack_close(Pack *pack) {
  mapped_file_close(&pack->executable);
  array_free(HEAP, pack->files);
  free(pack->save_folder);
}
