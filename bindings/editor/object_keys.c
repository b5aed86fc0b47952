// Names each object by the path to it: at each level its position in the list that described it or, if a script
// spawned it, among the others that were spawned.
#include "game/game_state.h"
#include "game_source.h"
#include "hash.h"
#include "model/origins.h"

static void add_children(lua_State *L, ObjectKeys *keys, ObjectKey parent) {
  const Scene *scene = scene_of(L);
  int spawned = 0;
  for (ObjectId id = object_first_child(scene, parent.object); !id_is_none(id); id = object_next_sibling(scene, id)) {
    PartAddress address = origin_address(L, id);
    int position = address.position && id_equal(address.maker, parent.object) ? address.position : --spawned;
    array_push(HEAP, *keys, {id, hash_u64(parent.key, (uint64_t)position) | 1});
  }
}

void game_read_object_keys(Game *game, ObjectKeys *keys) {
  keys->count = 0;
  add_children(game->inspection_thread, keys, (ObjectKey){NO_OBJECT, 0});
  for (int i = 0; i < keys->count; i++) add_children(game->inspection_thread, keys, keys->items[i]);
}
