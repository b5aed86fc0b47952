// Plays a game with made-up input that is the same in every run, and prints its hashes on the way. It needs no SDL, so
// it is cheap to build many times and for other processors.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "game.h"
#include "heap.h"

enum { TICKS_PER_CHECKPOINT = 10 };

// A button is held for the first `held` ticks of every `period`.
static const struct {
  const char *name;
  int period, held;
} rhythms[] = {{"d", 200, 170},   {"a", 310, 15},     {"w", 130, 25},     {"s", 170, 10},
               {"space", 37, 14}, {"mouse1", 50, 35}, {"mouse2", 140, 20}};

static void make_input(Input *input, int tick) {
  input_end_tick(input);
  for (size_t i = 0; i < COUNT_OF(rhythms); i++)
    input_set_button(input, input_button_named(rhythms[i].name), tick % rhythms[i].period < rhythms[i].held);
  input->mouse = (Vec2){abs(tick * 3 % 256 - 128) / 8.0 - 8, abs(tick * 5 % 224 - 112) / 16.0 + 1};
}

// Gives a PNG's size, and opaque pixels. Only a SpriteCollider2D would notice.
static const char *decode_blank_image(AssetContent *content) {
  enum { WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_SIZE = 24 };
  if (content->size < HEADER_SIZE) return "it is not a PNG";
  const unsigned char *bytes = (const unsigned char *)content->bytes;
  Image *image = &content->image;
  image->width = bytes[WIDTH_AT + 2] << 8 | bytes[WIDTH_AT + 3];
  image->height = bytes[HEIGHT_AT + 2] << 8 | bytes[HEIGHT_AT + 3];
  size_t size = (size_t)image->width * (size_t)image->height * sizeof(Pixel);
  image->pixels = memset(heap_alloc(size), 0xff, size);
  return NULL;
}

// Where Lua's objects lie decides the order of `pairs`, so its heap must grow alike too.
static void print_checkpoint(Game *game, int tick) {
  game_end_output_line(game);
  printf("tick %d hash %016" PRIx64 " heap %zu\n", tick, game_hash(game), game_stats(game).script_peak_bytes);
}

static bool play(Game *game, int ticks, bool idle) {
  if (game_load(game, "main.lua") != GAME_OK) return false;
  Input input = input_defaults();
  for (int tick = 1; tick <= ticks; tick++) {
    if (!idle) make_input(&input, tick);
    if (game_tick(game, &input) != GAME_OK) return false;
    game_take_audio(game, &(int){0});
    if (tick % TICKS_PER_CHECKPOINT == 0 || tick == ticks) print_checkpoint(game, tick);
  }
  return true;
}

static int list_simd_levels(void) {
  for (SimdLevel level = 0; level < SIMD_LEVEL_COUNT; level++)
    if (physics_simd_supported(level)) puts(physics_simd_name(level));
  return 0;
}

static SimdLevel simd_level_named(const char *name) {
  for (SimdLevel level = 0; level < SIMD_LEVEL_COUNT; level++)
    if (strcmp(name, physics_simd_name(level)) == 0 && physics_simd_supported(level)) return level;
  fatal("this processor has no such vector width");
}

int main(int argc, char **argv) {
  enum { FOLDER = 1, TICKS, SIMD, THREADS, INPUT, PARAMS };
  if (argc == 2 && strcmp(argv[1], "--list-simd") == 0) return list_simd_levels();
  if (argc < PARAMS) {
    fputs("usage: autoplay FOLDER TICKS SIMD THREADS busy|idle [KEY=VALUE...]\n       autoplay --list-simd\n", stderr);
    return 2;
  }
  GameOptions options = game_defaults();
  options.project = argv[FOLDER];
  options.simd = simd_level_named(argv[SIMD]);
  options.threads = (int)strtol(argv[THREADS], NULL, 10);
  options.params = (const char *const *)argv + PARAMS;
  options.param_count = argc - PARAMS;
  options.decoders.of[ASSET_IMAGE] = decode_blank_image;
  Game *game = game_create(&options);
  bool played = play(game, (int)strtol(argv[TICKS], NULL, 10), strcmp(argv[INPUT], "idle") == 0);
  game_destroy(game);
  return played ? 0 : 1;
}
