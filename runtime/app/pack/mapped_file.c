#include "pack/mapped_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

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
