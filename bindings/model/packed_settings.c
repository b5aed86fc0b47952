// A packed setting is one byte for its property's position, one for whether it is nil or a name, and then the used part
// of its Value.
#include "packed_settings.h"

#include <string.h>

enum { HEAD_SIZE = 2, PAYLOAD_OFFSET = offsetof(Value, number) };
enum { IS_NIL = 1, IS_NAME };

// A name may stand in place of a value that is smaller than its pointer.
static size_t payload_size(const Property *property) {
  return MAX(property_type_size(property->type), property->flags & PROPERTY_MAY_BE_NAME ? sizeof(char *) : 0);
}

size_t settings_packed_size(Settings settings) {
  size_t size = 0;
  for (int i = 0; i < settings.count; i++) size += HEAD_SIZE + payload_size(settings.items[i].property);
  return size;
}

void settings_pack(PropertyTable table, Settings settings, unsigned char *packed) {
  for (int i = 0; i < settings.count; i++) {
    const Setting *setting = &settings.items[i];
    size_t payload = payload_size(setting->property);
    packed[0] = (unsigned char)(setting->property - table.items);
    packed[1] = setting->value.is_nil ? IS_NIL : setting->value.is_name ? IS_NAME : 0;
    memcpy(packed + HEAD_SIZE, (const char *)&setting->value + PAYLOAD_OFFSET, payload);
    packed += HEAD_SIZE + payload;
  }
}

Settings settings_unpack(PropertyTable table, const unsigned char *packed, size_t size, SettingsRoom *room) {
  int count = 0;
  for (const unsigned char *end = packed + size; packed < end; count++) {
    Setting *setting = &room->items[count];
    *setting = (Setting){&table.items[packed[0]], {.is_nil = packed[1] == IS_NIL, .is_name = packed[1] == IS_NAME}};
    size_t payload = payload_size(setting->property);
    memcpy((char *)&setting->value + PAYLOAD_OFFSET, packed + HEAD_SIZE, payload);
    packed += HEAD_SIZE + payload;
  }
  return (Settings){room->items, count};
}
