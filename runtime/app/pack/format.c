#include "pack/format.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define ELF_MAGIC "\177ELF"

// Volatile, because packing changes it after compilation, and so that the mark is in the executable only once.
static const volatile PackStamp own_stamp = {.mark = "\x89PerigeePack\r\n\x1a\n"};

// By bytes, since Clang copies a whole struct from a second image of it, volatile or not.
PackStamp pack_own_stamp(void) {
  PackStamp stamp;
  for (size_t i = 0; i < sizeof stamp; i++) ((uint8_t *)&stamp)[i] = ((const volatile uint8_t *)&own_stamp)[i];
  return stamp;
}

const PackStamp *pack_find_stamp(const uint8_t *bytes, size_t size) {
  if (size < sizeof(PackStamp) || memcmp(bytes, ELF_MAGIC, strlen(ELF_MAGIC)) != 0) return NULL;
  PackStamp own = pack_own_stamp();
  const uint8_t *end = bytes + size - sizeof own + 1;
  for (const uint8_t *at = bytes; (at = memchr(at, own.mark[0], (size_t)(end - at))); at++)
    if (memcmp(at, own.mark, PACK_MARK_SIZE) == 0) return (const PackStamp *)at;
  return NULL;
}

bool pack_accepts_name(const char *name) {
  return *name && *name != '.' && !strchr(name, '/') && strlen(name) <= NAME_MAX;
}

static const char *map_descriptor(MappedFile *file, int descriptor) {
  struct stat status;
  if (fstat(descriptor, &status) != 0) return strerror(errno);
  if (!S_ISREG(status.st_mode)) return "it is not a plain file";
  if (status.st_size == 0) return NULL;
  void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (bytes == MAP_FAILED) return strerror(errno);
  *file = (MappedFile){bytes, (size_t)status.st_size};
  return NULL;
}

const char *mapped_file_open(MappedFile *file, const char *path) {
  *file = (MappedFile){0};
  int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return strerror(errno);
  const char *problem = map_descriptor(file, descriptor);
  close(descriptor);
  return problem;
}

void mapped_file_close(MappedFile *file) {
  if (file->bytes) munmap((void *)file->bytes, file->size);
  *file = (MappedFile){0};
}
