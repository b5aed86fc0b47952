// The new resources go into a section of their own at the end. Offsets are those of Microsoft's "PE Format" for PE32+.
#include "pack/windows_executable.h"

#include "little_endian.h"

enum { HEADER_POINTER = 0x3c, SUBSYSTEM_WINDOWS = 2, READABLE_DATA = 0x40000040 };

// From the start of the PE header.
enum {
  SECTION_COUNT = 6,
  OPTIONAL_HEADER_SIZE = 20,
  OPTIONAL_HEADER = 24,
  SECTION_ALIGNMENT = 56,
  FILE_ALIGNMENT = 60,
  IMAGE_SIZE = 80,
  HEADERS_SIZE = 84,
  CHECKSUM = 88,
  SUBSYSTEM = 92,
  RESOURCE_TABLE = 152,
  LEAST_HEADER_SIZE = 160,
};

// From the start of a section's header.
enum { NAME_SIZE = 8, VIRTUAL_SIZE = 8, ADDRESS = 12, FILE_SIZE = 16, FILE_OFFSET = 20, FLAGS = 36, SECTION_SIZE = 40 };

static uint64_t rounded_up(uint64_t size, uint64_t unit) { return (size + unit - 1) / unit * unit; }

static void pad(ByteArray *bytes, uint64_t unit) {
  while ((uint64_t)bytes->count % unit) array_push(HEAP, *bytes, 0);
}

bool windows_executable_customize(ByteArray *executable, const char *title, const Image *icon_or_null) {
  uint64_t size = (uint64_t)executable->count;
  uint64_t start = size > HEADER_POINTER + 4 ? little_endian_get(executable->items + HEADER_POINTER, 4) : size;
  if (start + LEAST_HEADER_SIZE > size || memcmp(executable->items + start, "PE\0", 4) != 0) return false;
  uint8_t *header = executable->items + start;
  uint64_t count = little_endian_get(header + SECTION_COUNT, 2), address = little_endian_get(header + IMAGE_SIZE, 4);
  uint64_t file_unit = little_endian_get(header + FILE_ALIGNMENT, 4),
           memory_unit = little_endian_get(header + SECTION_ALIGNMENT, 4);
  uint64_t first = start + OPTIONAL_HEADER + little_endian_get(header + OPTIONAL_HEADER_SIZE, 2),
           added = first + count * SECTION_SIZE;
  if (added + SECTION_SIZE > MIN(little_endian_get(header + HEADERS_SIZE, 4), size)) return false;
  if (file_unit == 0 || file_unit > UINT16_MAX || memory_unit == 0) return false;

  // Some tools find the resources by their section's name.
  for (uint8_t *old = executable->items + first; old < executable->items + added; old += SECTION_SIZE)
    if (memcmp(old, ".rsrc", sizeof ".rsrc") == 0) memcpy(old, ".unused", NAME_SIZE);
  ByteArray resources = windows_resources_make((uint32_t)address, title, icon_or_null);
  uint64_t length = (uint64_t)resources.count;
  uint8_t *section = memset(executable->items + added, 0, SECTION_SIZE);
  memcpy(section, ".rsrc", sizeof ".rsrc");
  little_endian_put(section + VIRTUAL_SIZE, 4, length);
  little_endian_put(section + ADDRESS, 4, address);
  little_endian_put(section + FILE_SIZE, 4, rounded_up(length, file_unit));
  little_endian_put(section + FILE_OFFSET, 4, rounded_up(size, file_unit));
  little_endian_put(section + FLAGS, 4, READABLE_DATA);
  little_endian_put(header + SECTION_COUNT, 2, count + 1);
  little_endian_put(header + IMAGE_SIZE, 4, address + rounded_up(length, memory_unit));
  little_endian_put(header + CHECKSUM, 4, 0); // Only drivers need one.
  little_endian_put(header + SUBSYSTEM, 2, SUBSYSTEM_WINDOWS);
  little_endian_put(header + RESOURCE_TABLE, 4, address);
  little_endian_put(header + RESOURCE_TABLE + 4, 4, length);

  pad(executable, file_unit);
  byte_array_append(executable, resources.items, (size_t)resources.count);
  pad(executable, file_unit);
  array_free(HEAP, resources);
  return true;
}
