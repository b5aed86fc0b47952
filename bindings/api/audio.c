// `Audio`: sounds and music, and the handles that stop and adjust them.
#include "api.h"
#include "audio_volumes.h"
#include "model/asset_files.h"
#include "model/current_scene.h"
#include "model/handles.h"
#include "model/plain_data.h"
#include "vm/arguments.h"
#include "vm/modules.h"
#include "vm/output.h"
#include "vm/suggest.h"

#define PITCH_MIN 0.01
#define PITCH_MAX 100
#define MAX_SECONDS 1200 // the length of the longest sound

// The state of `Audio`. It is in the scene's arena, so rewinding restores it.
typedef struct AudioApi {
  Output *output;
  uint64_t voices_started; // counts both sounds and music
  RegistryKey sound_metatable;
} AudioApi;

typedef struct SoundHandle {
  uint32_t tag;
  bool is_music;
  uint64_t voice;
  double volume, pitch, pan;
  Output *output;
} SoundHandle;

static double check_clamped(lua_State *L, int index, const char *what, double low, double high) {
  double value = check_number(L, index, what);
  return CLAMP(value, low, high);
}

static double check_volume(lua_State *L, int index) { return check_clamped(L, index, "volume", 0, 1); }
static double check_pan(lua_State *L, int index) { return check_clamped(L, index, "pan", -1, 1); }
static double check_fade(lua_State *L, int index) { return check_clamped(L, index, "fade", 0, MAX_SECONDS); }

static double check_pitch(lua_State *L, int index, bool is_music) {
  if (is_music) vm_error(L, "pitch: music always plays at its own pitch");
  return check_clamped(L, index, "pitch", PITCH_MIN, PITCH_MAX);
}

static double check_loop_start(lua_State *L, int index, bool is_music) {
  if (!is_music) vm_error(L, "loopStart: only music has a loop point; see Audio.playMusic");
  return check_number_within(L, index, "loopStart", 0, MAX_SECONDS);
}

// Reads the key and value on top of the stack.
static void check_option(lua_State *L, const char *what, AudioCommand *play) {
  enum { VOLUME, PITCH, PAN, FADE, LOOP_START, LOOP };
  static const char *const keys[] = {"volume", "pitch", "pan", "fade", "loopStart", "loop", NULL};
  bool is_music = play->action == AUDIO_PLAY_MUSIC;
  if (lua_type(L, -2) != LUA_TSTRING) vm_error(L, "%s: options have only named keys, as in { volume = 0.5 }", what);
  switch (check_name(L, -2, what, "key", keys)) {
  case VOLUME: play->volume = check_volume(L, -1); break;
  case PITCH: play->pitch = check_pitch(L, -1, is_music); break;
  case PAN: play->pan = check_pan(L, -1); break;
  case FADE: play->fade = check_fade(L, -1); break;
  case LOOP_START: play->loop_start = check_loop_start(L, -1, is_music); break;
  default: play->loop = check_boolean(L, -1, "loop");
  }
}

// Reads seconds, or { fade = seconds }. Release 0.1.0 ignored this argument, and a timer passes `self` in it, so any
// other value means no fade.
static double read_stop_fade(lua_State *L, int index, const char *what) {
  if (lua_type(L, index) == LUA_TNUMBER) return isfinite(lua_tonumber(L, index)) ? check_fade(L, index) : 0;
  if (!lua_istable(L, index) || plain_has_metatable(L, index)) return 0;
  if (lua_getfield(L, index, "fade") == LUA_TNUMBER) return read_stop_fade(L, -1, what);
  if (plain_count(L, index) == 0) return 0;
  ScriptPlace place = vm_current_place(L);
  vm_advise(L, &place, lua_pushfstring(L, "%s: ignoring its options; the only one is { fade = seconds }", what));
  return 0;
}

static int start(lua_State *L, const char *what, AudioAction action) {
  AudioApi *audio = vm_context(L);
  bool is_music = action == AUDIO_PLAY_MUSIC;
  AudioCommand play = {action, .volume = 1, .pitch = 1, .loop = is_music, .from_file = modules_loading_file(L) != NULL};
  play.sound = check_asset(L, 1, what, ASSET_SOUND);
  if (!lua_isnoneornil(L, 2)) {
    if (!lua_istable(L, 2)) type_error(L, 2, what, "options such as { volume = 0.5 }");
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) check_option(L, what, &play);
  }
  SoundHandle *handle = lua_newuserdatauv(L, sizeof *handle, 0);
  play.voice = ++audio->voices_started;
  *handle = (SoundHandle){TAG_SOUND, is_music, play.voice, play.volume, play.pitch, play.pan, audio->output};
  registry_push(L, audio->sound_metatable);
  lua_setmetatable(L, -2);
  output_emit_audio(audio->output, play);
  return 1;
}

static int audio_play(lua_State *L) { return start(L, "Audio.play", AUDIO_PLAY); }
static int audio_play_music(lua_State *L) { return start(L, "Audio.playMusic", AUDIO_PLAY_MUSIC); }

static int audio_stop_music(lua_State *L) {
  const AudioApi *audio = vm_context(L);
  output_emit_audio(audio->output, (AudioCommand){AUDIO_STOP_MUSIC, .fade = read_stop_fade(L, 1, "Audio.stopMusic")});
  return 0;
}

// Stops the loops that the scene began.
static void end_scene(void *context) {
  const AudioApi *audio = context;
  if (audio->voices_started > 0) output_emit_audio(audio->output, (AudioCommand){.action = AUDIO_END_SCENE});
}

static SoundHandle *check_handle(lua_State *L) {
  SoundHandle *handle = vm_to_tagged(L, 1, TAG_SOUND);
  if (!handle) vm_error(L, "stop: call it with ':', as in sound:stop()");
  return handle;
}

static int handle_stop(lua_State *L) {
  const SoundHandle *handle = check_handle(L);
  output_emit_audio(handle->output, (AudioCommand){AUDIO_STOP, handle->voice, .fade = read_stop_fade(L, 2, "stop")});
  return 0;
}

typedef enum SoundField { SOUND_FIELD_VOLUME, SOUND_FIELD_PITCH, SOUND_FIELD_PAN, SOUND_FIELD_STOP } SoundField;

static SoundField check_field(lua_State *L) {
  static const char *const fields[] = {"volume", "pitch", "pan", "stop", NULL};
  return (SoundField)check_name(L, 2, "Sound", "name", fields);
}

// Its upvalue is the table of methods.
static int handle_get(lua_State *L) {
  const SoundHandle *handle = check_handle(L);
  switch (check_field(L)) {
  case SOUND_FIELD_VOLUME: lua_pushnumber(L, handle->volume); break;
  case SOUND_FIELD_PITCH: lua_pushnumber(L, handle->pitch); break;
  case SOUND_FIELD_PAN: lua_pushnumber(L, handle->pan); break;
  case SOUND_FIELD_STOP: lua_rawget(L, lua_upvalueindex(1)); break;
  }
  return 1;
}

static int handle_set(lua_State *L) {
  SoundHandle *handle = check_handle(L);
  switch (check_field(L)) {
  case SOUND_FIELD_VOLUME: handle->volume = check_volume(L, 3); break;
  case SOUND_FIELD_PITCH: handle->pitch = check_pitch(L, 3, handle->is_music); break;
  case SOUND_FIELD_PAN: handle->pan = check_pan(L, 3); break;
  case SOUND_FIELD_STOP: vm_error(L, "stop: a method cannot be set");
  }
  output_emit_audio(handle->output, (AudioCommand){AUDIO_ADJUST, handle->voice, .volume = handle->volume,
                                                   .pitch = handle->pitch, .pan = handle->pan});
  return 0;
}

// `Audio` is a table of functions, whose properties are those of a singleton. This puts the singleton in its place as
// the first argument, if the second names a property.
static void forward_to_singleton(lua_State *L) {
  const char *name = check_string(L, 2, "Audio");
  if (!property_find(audio_type.properties, name)) {
    Suggestion suggestion = suggestion_for(name);
    suggestion_offer_keys(&suggestion, L, 1);
    for (int i = 0; i < audio_type.properties.count; i++)
      suggestion_offer(&suggestion, audio_type.properties.items[i].name);
    unknown_name_error(L, "Audio", "name", &suggestion);
  }
  component_push(L, singleton_id(scene_of(L), &audio_type));
  lua_replace(L, 1);
}

static int audio_get(lua_State *L) {
  forward_to_singleton(L);
  lua_gettable(L, 1);
  return 1;
}

static int audio_set(lua_State *L) {
  forward_to_singleton(L);
  lua_settable(L, 1);
  return 0;
}

void audio_open(lua_State *L, Output *output) {
  static const luaL_Reg functions[] = {
      {"play", audio_play}, {"playMusic", audio_play_music}, {"stopMusic", audio_stop_music}, {NULL, NULL}};
  AudioApi *audio = arena_alloc(arena_of(L), sizeof *audio);
  audio->output = output;
  current_scene_listen(L, end_scene, audio);
  vm_new_module(L, "Audio", functions, audio);
  lua_getmetatable(L, -1);
  vm_set_functions(L, (const luaL_Reg[]){{"__index", audio_get}, {"__newindex", audio_set}, {NULL, NULL}});
  lua_pop(L, 2);

  vm_new_metatable(L, "Sound", (const luaL_Reg[]){{"__newindex", handle_set}, {NULL, NULL}});
  lua_newtable(L);
  vm_set_functions(L, (const luaL_Reg[]){{"stop", handle_stop}, {NULL, NULL}});
  lua_pushcclosure(L, handle_get, 1);
  lua_setfield(L, -2, "__index");
  audio->sound_metatable = registry_add(L);
}
