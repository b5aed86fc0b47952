#include "pack/format.h"

#include <string.h>

#include "file_path.h"

#define ELF_MAGIC "\177ELF"
#define WINDOWS_MAGIC "MZ"

// Volatile, because packing changes it after compilation, and so that the mark is in the executable only once.
static const volatile PackStamp own_stamp = {
    .mark = {0x89, 'P', 'e', 'r', 'i', 'g', 'e', 'e', 'P', 'a', 'c', 'k', '\r', '\n', 0x1a, '\n'}};

// Copy byte by byte: Clang would copy the whole struct from a second constant, which packing does not change.
PackStamp pack_own_stamp(void) {
  PackStamp stamp;
  for (size_t i = 0; i < sizeof stamp; i++) ((uint8_t *)&stamp)[i] = ((const volatile uint8_t *)&own_stamp)[i];
  return stamp;
}

const PackStamp *pack_find_stamp(const uint8_t *bytes, size_t size) {
  if (size < sizeof(PackStamp)) return NULL;
  PackStamp own = pack_own_stamp();
  if (memcmp(bytes, own.mark, PACK_MARK_SIZE) == 0) return (const PackStamp *)bytes; // for a browser
  if (memcmp(bytes, ELF_MAGIC, strlen(ELF_MAGIC)) != 0 && memcmp(bytes, WINDOWS_MAGIC, strlen(WINDOWS_MAGIC)) != 0)
    return NULL;
  const uint8_t *end = bytes + size - sizeof own + 1;
  for (const uint8_t *at = bytes; (at = memchr(at, own.mark[0], (size_t)(end - at))); at++)
    if (memcmp(at, own.mark, PACK_MARK_SIZE) == 0) return (const PackStamp *)at;
  return NULL;
}

bool pack_accepts_name(const char *name) {
  return *name && *name != '.' && !strchr(name, '/') && strlen(name) <= FILE_NAME_MAX_LENGTH;
}
