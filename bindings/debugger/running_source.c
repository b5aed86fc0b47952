// The text of the scripts that a game is running, which may not be what was last saved.
#include "debug_state.h"
#include "vm/compiled_files.h"
#include "vm/modules.h"

const char *game_debug_source(Game *game, const char *path) {
  const Source *source = sources_named(&game->sources, path, strlen(path));
  if (!source) return NULL;
  bool is_refused = source_is_due(source) && source->running.bytes && !modules_are_reloading(game_lua(game));
  return is_refused ? source->running.bytes : source->text.bytes;
}

const char *game_debug_compiled_source(Game *game, const char *path) {
  const CompiledFile *compiled = compiled_files_find(game_lua(game), path);
  return compiled ? compiled->code : NULL;
}
