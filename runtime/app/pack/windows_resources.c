// The layouts are those of Microsoft's "PE Format", of an icon's resources and of VS_VERSIONINFO.
#include "pack/windows_resources.h"

#include <fribidi.h>
#include <stdlib.h>

#include "heap.h"
#include "little_endian.h"

extern const unsigned char windows_manifest[];
extern const size_t windows_manifest_size;

enum { TYPE_ICON = 3, TYPE_ICON_GROUP = 14, TYPE_VERSION = 16, TYPE_MANIFEST = 24 };
enum {
  DIRECTORY_SIZE = 16,
  ENTRY_SIZE = 8,
  LEAF_SIZE = 16,
  ENGLISH = 0x409,
  UNICODE_PAGE = 1200,
  MAX_TITLE_LETTERS = 255
};
#define IS_DIRECTORY 0x80000000U

static const int icon_sides[] = {16, 32, 48, 256};

typedef struct Resource {
  int type, number;
  ByteArray bytes;
} Resource;

typedef ARRAY(Resource) Resources;

static void put(ByteArray *out, size_t width, uint64_t number) {
  array_resize(HEAP, *out, out->count + (int)width);
  little_endian_put(out->items + out->count - width, width, number);
}

static void put_zeros(ByteArray *out, int count) {
  while (count-- > 0) put(out, 1, 0);
}

static void put_bytes(ByteArray *out, const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) put(out, 1, bytes[i]);
}

static void align(ByteArray *out) { put_zeros(out, -out->count & 3); }

// The mean of the pixels that fall in one square of a grid over the image, which is centred in it. Each counts by its
// opacity, so that the colour of clear pixels does not show.
static uint32_t sample(const Image *image, int side, int column, int row) {
  int size = MAX(image->width, image->height), left = (size - image->width) / 2, top = (size - image->height) / 2;
  uint64_t red = 0, green = 0, blue = 0, alpha = 0, count = 0;
  for (int y = row * size / side; y < MAX((row + 1) * size / side, row * size / side + 1); y++) {
    for (int x = column * size / side; x < MAX((column + 1) * size / side, column * size / side + 1); x++, count++) {
      if (x < left || x >= left + image->width || y < top || y >= top + image->height) continue;
      Pixel pixel = image->pixels[(y - top) * image->width + x - left];
      red += pixel.r * pixel.a, green += pixel.g * pixel.a, blue += pixel.b * pixel.a, alpha += pixel.a;
    }
  }
  return alpha ? (uint32_t)(alpha / count << 24 | red / alpha << 16 | green / alpha << 8 | blue / alpha) : 0;
}

// A bitmap from the bottom row up, and then a mask of one bit for each pixel, which alpha makes needless.
static ByteArray icon_bitmap(const Image *image, int side) {
  enum { HEADER_SIZE = 40 };
  ByteArray out = {0};
  put(&out, 4, HEADER_SIZE), put(&out, 4, (uint64_t)side), put(&out, 4, 2 * (uint64_t)side);
  put(&out, 2, 1), put(&out, 2, 32); // planes, and bits in a pixel
  put_zeros(&out, HEADER_SIZE - out.count);
  for (int row = side - 1; row >= 0; row--)
    for (int column = 0; column < side; column++) put(&out, 4, sample(image, side, column, row));
  put_zeros(&out, side * ((side + 31) / 32 * 4));
  return out;
}

static void add_icon(Resources *resources, const Image *image) {
  ByteArray group = {0};
  put(&group, 2, 0), put(&group, 2, 1), put(&group, 2, COUNT_OF(icon_sides));
  for (int number = 1; number <= (int)COUNT_OF(icon_sides); number++) {
    int side = icon_sides[number - 1];
    array_push(HEAP, *resources, {TYPE_ICON, number, icon_bitmap(image, side)});
    put(&group, 1, side % 256), put(&group, 1, side % 256), put(&group, 2, 0), put(&group, 2, 1), put(&group, 2, 32);
    put(&group, 4, (uint64_t)array_last(*resources).bytes.count), put(&group, 2, (uint64_t)number);
  }
  array_push(HEAP, *resources, {TYPE_ICON_GROUP, 1, group});
}

// In UTF-16, with a zero after it.
static void put_text(ByteArray *out, const char *text) {
  FriBidiChar *letters = heap_alloc((strlen(text) + 1) * sizeof *letters);
  int count = fribidi_charset_to_unicode(FRIBIDI_CHAR_SET_UTF8, text, (int)strlen(text), letters);
  for (const FriBidiChar *letter = letters; letter < letters + MIN(count, MAX_TITLE_LETTERS); letter++) {
    if (*letter > 0xffff) put(out, 2, 0xd800 | (*letter - 0x10000) >> 10);
    put(out, 2, *letter > 0xffff ? 0xdc00 | (*letter & 0x3ff) : *letter);
  }
  put(out, 2, 0);
  free(letters);
}

// A block is its length, that of its value, whether that is text, its key, its value and its children. Returns where it
// starts, for end_block.
static int begin_block(ByteArray *out, const char *key, size_t value_size, bool is_text) {
  align(out);
  int start = out->count;
  put(out, 2, 0), put(out, 2, value_size), put(out, 2, is_text);
  put_text(out, key);
  align(out);
  return start;
}

static void end_block(ByteArray *out, int start) {
  little_endian_put(out->items + start, 2, (uint64_t)(out->count - start));
}

static void put_string_block(ByteArray *out, const char *key, const char *text) {
  int start = begin_block(out, key, 0, true), value = out->count;
  put_text(out, text);
  little_endian_put(out->items + start + 2, 2, (uint64_t)(out->count - value) / 2);
  end_block(out, start);
}

static ByteArray version_information(const char *title) {
  enum { FIXED_SIZE = 52, FOR_WINDOWS_NT = 0x40004, IS_APPLICATION = 1 };
  ByteArray out = {0};
  int whole = begin_block(&out, "VS_VERSION_INFO", FIXED_SIZE, false);
  put(&out, 4, 0xfeef04bd), put(&out, 4, 0x10000); // the signature and the version of this structure
  put_zeros(&out, 24);                             // the game's versions, and flags
  put(&out, 4, FOR_WINDOWS_NT), put(&out, 4, IS_APPLICATION), put_zeros(&out, 12);
  int strings = begin_block(&out, "StringFileInfo", 0, true), table = begin_block(&out, "040904B0", 0, true);
  put_string_block(&out, "FileDescription", title);
  put_string_block(&out, "ProductName", title);
  end_block(&out, table), end_block(&out, strings);
  int variables = begin_block(&out, "VarFileInfo", 0, true), translation = begin_block(&out, "Translation", 4, false);
  put(&out, 2, ENGLISH), put(&out, 2, UNICODE_PAGE);
  end_block(&out, translation), end_block(&out, variables), end_block(&out, whole);
  return out;
}

// Returns where its first entry is. set_entry fills the entries in.
static int put_directory(ByteArray *out, int entries) {
  put_zeros(out, DIRECTORY_SIZE - 2);
  put(out, 2, (uint64_t)entries);
  put_zeros(out, entries * ENTRY_SIZE);
  return out->count - entries * ENTRY_SIZE;
}

// Makes the entry lead to what is written next.
static void set_entry(ByteArray *out, int entry, int number, uint32_t flag) {
  little_endian_put(out->items + entry, 4, (uint64_t)number);
  little_endian_put(out->items + entry + 4, 4, (uint32_t)out->count | flag);
}

static void put_resource(ByteArray *out, int entry, const Resource *resource, uint32_t address) {
  set_entry(out, entry, resource->number, IS_DIRECTORY);
  set_entry(out, put_directory(out, 1), ENGLISH, 0);
  put(out, 4, address + (uint32_t)out->count + LEAF_SIZE), put(out, 4, (uint64_t)resource->bytes.count), put(out, 8, 0);
  put_bytes(out, resource->bytes.items, (size_t)resource->bytes.count);
  align(out);
}

// The tree has three levels: the type, the number and the language. The resources must be in that order.
static ByteArray resource_tree(const Resources *resources, uint32_t address) {
  const Resource *end = resources->items + resources->count;
  int types = 0;
  array_each (resource, *resources) types += resource->number == 1;
  ByteArray out = {0};
  int type_entry = put_directory(&out, types);
  for (const Resource *resource = resources->items; resource < end; type_entry += ENTRY_SIZE) {
    int count = 1;
    while (resource + count < end && resource[count].type == resource->type) count++;
    set_entry(&out, type_entry, resource->type, IS_DIRECTORY);
    for (int entry = put_directory(&out, count); count-- > 0; entry += ENTRY_SIZE)
      put_resource(&out, entry, resource++, address);
  }
  return out;
}

ByteArray windows_resources_make(uint32_t address, const char *title, const Image *icon_or_null) {
  Resources resources = {0};
  ByteArray manifest = {0};
  put_bytes(&manifest, windows_manifest, windows_manifest_size);
  if (icon_or_null) add_icon(&resources, icon_or_null);
  array_push(HEAP, resources, {TYPE_VERSION, 1, version_information(title)});
  array_push(HEAP, resources, {TYPE_MANIFEST, 1, manifest});
  ByteArray tree = resource_tree(&resources, address);
  array_each (resource, resources) array_free(HEAP, resource->bytes);
  array_free(HEAP, resources);
  return tree;
}
