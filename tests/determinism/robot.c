#include "robot.h"

#include <stdlib.h>

#include "heap.h"

// A button is held for the first `held` ticks of every `period`.
static const struct {
  const char *name;
  int period, held;
} rhythms[] = {{"d", 200, 170},   {"a", 310, 15},     {"w", 130, 25},     {"s", 170, 10},
               {"space", 37, 14}, {"mouse1", 50, 35}, {"mouse2", 140, 20}};

void robot_make_input(Input *input, int tick) {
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

GameOptions robot_options(const char *project) {
  GameOptions options = game_defaults();
  options.project = project;
  options.decoders.of[ASSET_IMAGE] = decode_blank_image;
  return options;
}

static const char *serve_without_writing(void *context, const DiskRequest *request, Text *response) {
  (void)context;
  Disk live = disk_live();
  return disk_writes(request->operation) ? NULL : live.serve(live.context, request, response);
}

Game *robot_create_game(const GameOptions *options) {
  Game *game = game_create(options);
  game_use_disk(game, (Disk){serve_without_writing, NULL});
  return game;
}
