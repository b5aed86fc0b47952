#include "sdl_formats.h"

#include <SDL_image.h>

#include "lost_alpha.h"
#include "memory_file.h"
#include "pixels.h"
#include "xpm_check.h"

typedef struct Format {
  const char *name;
  int (*matches)(SDL_RWops *stream);
  bool hides_cut; // SDL_image makes up what is missing from a file that was cut short
  // Corrects the pixels that SDL_image gave as `surface`.
  void (*restore_alpha)(const SDL_Surface *surface, AssetContent *content);
} Format;

// TGA has no signature, so it is known by a kind of image that agrees with whether there is a palette.
static int is_tga(SDL_RWops *stream) {
  enum { INDEXED = 1, GREY = 3, RUN_LENGTH = 8 };
  uint8_t header[3] = {0};
  SDL_RWread(stream, header, sizeof header, 1);
  SDL_RWseek(stream, 0, RW_SEEK_SET);
  int has_palette = header[1], kind = header[2] & ~RUN_LENGTH;
  return has_palette <= 1 && kind >= INDEXED && kind <= GREY && (has_palette || kind != INDEXED);
}

static const Format formats[] = {
    {"PNG", IMG_isPNG, false, restore_png_alpha},
    {"BMP", IMG_isBMP, false, NULL},
    {"WebP", IMG_isWEBP, false, NULL},
    {"PCX", IMG_isPCX, true, NULL},
    {"PNM", IMG_isPNM, false, NULL},
    {"XPM", IMG_isXPM, false, NULL},
    {"ICO", IMG_isICO, false, restore_icon_alpha},
    {"CUR", IMG_isCUR, false, restore_icon_alpha},
    {"TGA", is_tga, true, restore_tga_alpha},
};

// Returns NULL for the rarer formats, which SDL_image still recognises by itself.
static const Format *format_of(SDL_RWops *stream) {
  for (const Format *format = formats; format < formats + COUNT_OF(formats); format++)
    if (format->matches(stream)) return format;
  return NULL;
}

typedef struct Source {
  SDL_RWops stream; // first, so that its callbacks can reach the rest
  MemoryFile file;
  bool ran_out; // since the last seek, because recognising a format may read past the end
} Source;

static Sint64 on_size(SDL_RWops *stream) { return ((Source *)stream)->file.size; }

static Sint64 on_seek(SDL_RWops *stream, Sint64 offset, int whence) {
  Source *source = (Source *)stream;
  source->ran_out = false;
  return memory_file_seek(&source->file, offset, whence);
}

// What is missing reads as zeros. Some readers never check, and that of PNG would take its last chunk again for ever.
static size_t on_read(SDL_RWops *stream, void *items, size_t size, size_t count) {
  Source *source = (Source *)stream;
  if (size == 0 || count > INT32_MAX / size) return 0;
  size_t got = (size_t)memory_file_read(&source->file, items, (int64_t)(size * count));
  source->ran_out |= got < size * count;
  if (got < size * count) memset((char *)items + got, 0, size * count - got);
  return got / size;
}

static SDL_malloc_func unlimited_malloc;
static _Thread_local bool is_decoding, was_too_large;

// SDL_image cannot tell an image's size without decoding it, so a small file could take gigabytes and many seconds.
// Refusing it the memory for the pixels stops it at once, in any format.
static void *limited_malloc(size_t size) {
  enum { PADDING = 1 << 20 };
  if (!is_decoding || size <= (size_t)IMAGE_MAX_SIDE * IMAGE_MAX_SIDE * sizeof(Pixel) + PADDING)
    return unlimited_malloc(size);
  was_too_large = true;
  return NULL;
}

void limit_sdl_allocations(void) {
  if (unlimited_malloc) return;
  SDL_calloc_func sdl_calloc;
  SDL_realloc_func sdl_realloc;
  SDL_free_func sdl_free;
  SDL_GetMemoryFunctions(&unlimited_malloc, &sdl_calloc, &sdl_realloc, &sdl_free);
  SDL_SetMemoryFunctions(limited_malloc, sdl_calloc, sdl_realloc, sdl_free);
}

static SDL_Surface *load(Source *source, const Format *format) {
  is_decoding = true;
  was_too_large = false;
  SDL_ClearError();
  SDL_Surface *surface = IMG_LoadTyped_RW(&source->stream, false, format ? format->name : NULL);
  is_decoding = false;
  return surface;
}

// The reader of QOI takes the whole file at once, and repeats the last pixel if that is too short.
static bool is_cut_qoi(const AssetContent *content) {
  static const char end[] = {0, 0, 0, 0, 0, 0, 0, 1};
  if (!asset_content_has(content, 0, "qoif")) return false;
  for (size_t size = content->size; size >= sizeof end; size--)
    if (memcmp(content->bytes + size - sizeof end, end, sizeof end) == 0) return false;
  return true;
}

// Converting also turns a palette's or a colour key's transparency into alpha.
static const char *take_pixels(SDL_Surface *surface, Image *image) {
  const char *problem = image_allocate(image, surface->w, surface->h);
  if (problem) return problem;
  SDL_Surface *rgba = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0);
  if (!rgba) return SDL_GetError();
  for (ptrdiff_t y = 0; y < rgba->h; y++)
    memcpy(image->pixels + y * rgba->w, (const char *)rgba->pixels + y * rgba->pitch, (size_t)rgba->w * sizeof(Pixel));
  SDL_FreeSurface(rgba);
  return NULL;
}

static const char *why_not_loaded(const Format *format) {
  if (was_too_large) return IMAGE_TOO_LARGE;
  if (!format) return "it is damaged, or in no known image format";
  return asset_problem("it is damaged, or an unsupported kind of %s file: %s", format->name, SDL_GetError());
}

const char *decode_with_sdl(AssetContent *content) {
  if (is_cut_qoi(content)) return "it is a damaged QOI file: it is cut short";
  Source source = {
      {.size = on_size, .seek = on_seek, .read = on_read}, memory_file(content->bytes, content->size), false};
  const Format *format = format_of(&source.stream);
  const char *problem = IMG_isXPM(&source.stream) ? check_xpm(content) : NULL;
  if (problem) return problem;
  SDL_Surface *surface = load(&source, format);
  if (!surface) return why_not_loaded(format);
  problem = take_pixels(surface, &content->image);
  if (!problem && format && format->hides_cut && source.ran_out)
    problem = asset_problem("it is a damaged %s file: it is cut short", format->name);
  if (!problem && format && format->restore_alpha) format->restore_alpha(surface, content);
  SDL_FreeSurface(surface);
  return problem;
}
