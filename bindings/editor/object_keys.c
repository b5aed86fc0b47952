// Names each object by the path to it: at each level its position in the list that described it or, if a script
// spawned it, among the others that were spawned. Giving it another parent in the running scene does not change that.
#include "game/game_state.h"
#include "game_source.h"
#include "hash.h"
#include "key_map.h"
#include "model/origins.h"

void game_read_object_keys(Game *game, ObjectKeys *keys) {
  const Scene *scene = game->model.scene;
  KeyMap indices = {0};
  int spawned = 0;
  keys->count = 0;
  for (ObjectId id = object_next_created(scene, NO_OBJECT); !id_is_none(id); id = object_next_created(scene, id)) {
    PartAddress address = origin_address(game->inspection_thread, id);
    int maker = id_is_none(address.maker) ? KEY_MAP_ABSENT : key_map_get(&indices, id_pack(address.maker));
    bool is_listed = address.position && (id_is_none(address.maker) || maker != KEY_MAP_ABSENT);
    uint64_t outer = maker == KEY_MAP_ABSENT ? 0 : keys->items[maker].key;
    key_map_set(HEAP, &indices, id_pack(id), keys->count);
    array_push(HEAP, *keys, {id, hash_u64(outer, (uint64_t)(is_listed ? address.position : --spawned)) | 1});
  }
  key_map_free(HEAP, &indices);
}
