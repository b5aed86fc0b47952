#include "tiff_file.h"

#include <stdio.h>
#include <tiffio.h>

#include "memory_file.h"
#include "pixels.h"

// libtiff's handlers belong to the process, and are given no context while a file is being opened.
static _Thread_local char first_error[ASSET_PROBLEM_SIZE];

__attribute__((format(printf, 2, 0))) static void on_error(const char *module, const char *format, va_list arguments) {
  (void)module;
  if (!first_error[0]) (void)vsnprintf(first_error, sizeof first_error, format, arguments);
}

static const char *damage(const char *cause) {
  return asset_problem("it is a damaged or unsupported TIFF file: %s", cause);
}

static tmsize_t on_read(thandle_t file, void *bytes, tmsize_t size) { return memory_file_read(file, bytes, size); }
static toff_t on_seek(thandle_t file, toff_t offset, int whence) {
  return (toff_t)memory_file_seek(file, (int64_t)offset, whence);
}
static toff_t on_size(thandle_t file) { return (toff_t)((MemoryFile *)file)->size; }

static int on_close(thandle_t file) {
  (void)file;
  return 0;
}

// Unless the file is mapped, libtiff 4.5 refuses small uncompressed tiles.
static int on_map(thandle_t file, void **bytes, toff_t *size) {
  *bytes = (void *)((MemoryFile *)file)->bytes;
  *size = on_size(file);
  return true;
}

bool is_tiff(const AssetContent *content) {
  return asset_content_has(content, 0, "II") || asset_content_has(content, 0, "MM");
}

// libtiff multiplies colours by an unassociated alpha, which loses precision, so it is told that this has been done.
// Returns what the file itself says of its first extra sample.
static int keep_samples_as_stored(TIFF *tiff) {
  uint16_t count = 0, *kinds = NULL;
  TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
  int kind = count > 0 ? kinds[0] : EXTRASAMPLE_UNSPECIFIED;
  if (kind == EXTRASAMPLE_UNASSALPHA) kinds[0] = EXTRASAMPLE_ASSOCALPHA;
  return kind;
}

static bool can_read_alpha(const TIFFRGBAImage *reader) {
  bool is_grey = reader->photometric == PHOTOMETRIC_MINISBLACK || reader->photometric == PHOTOMETRIC_MINISWHITE;
  return reader->photometric == PHOTOMETRIC_RGB || (is_grey && reader->bitspersample == 8);
}

static uint8_t divided(uint32_t color, uint32_t alpha) {
  return alpha ? (uint8_t)MIN((color * UINT8_MAX + alpha / 2) / alpha, UINT8_MAX) : 0;
}

static void unpack(Image *image, bool is_premultiplied) {
  for (Pixel *pixel = image->pixels; pixel < image->pixels + (ptrdiff_t)image->width * image->height; pixel++) {
    uint32_t packed;
    memcpy(&packed, pixel, sizeof packed);
    uint32_t factor = is_premultiplied ? TIFFGetA(packed) : UINT8_MAX;
    *pixel = (Pixel){divided(TIFFGetR(packed), factor), divided(TIFFGetG(packed), factor),
                     divided(TIFFGetB(packed), factor), (uint8_t)TIFFGetA(packed)};
  }
}

static const char *read_pixels(TIFFRGBAImage *reader, int alpha_kind, Image *image) {
  if (alpha_kind != EXTRASAMPLE_UNSPECIFIED && !can_read_alpha(reader))
    return "a TIFF file's transparency can be read only with RGB or 8-bit grey; save it as one of those, or as PNG";
  if (TIFFIsTiled(reader->tif) &&
      TIFFTileSize64(reader->tif) > (uint64_t)IMAGE_MAX_SIDE * IMAGE_MAX_SIDE * sizeof(Pixel))
    return "each of its tiles takes more than 256 MB";
  const char *problem = image_allocate(image, reader->width, reader->height);
  if (problem) return problem;
  reader->req_orientation = reader->orientation; // libtiff can mirror an image, but not turn it
  if (!TIFFRGBAImageGet(reader, (uint32_t *)image->pixels, reader->width, reader->height)) return damage(first_error);
  unpack(image, alpha_kind == EXTRASAMPLE_ASSOCALPHA);
  image_turn_upright(image, reader->orientation);
  return NULL;
}

static const char *read_page(TIFF *tiff, Image *image) {
  enum { CAUSE_SIZE = 1024 }; // as libtiff demands
  char cause[CAUSE_SIZE];
  int alpha_kind = keep_samples_as_stored(tiff);
  TIFFRGBAImage reader;
  if (!TIFFRGBAImageOK(tiff, cause) || !TIFFRGBAImageBegin(&reader, tiff, true, cause)) return damage(cause);
  const char *problem = read_pixels(&reader, alpha_kind, image);
  TIFFRGBAImageEnd(&reader);
  return problem;
}

const char *decode_tiff(AssetContent *content) {
  first_error[0] = '\0';
  TIFFSetErrorHandler(on_error);
  TIFFSetWarningHandler(NULL);
  MemoryFile file = memory_file(content->bytes, content->size);
  // It asks for a function that writes, which it never calls in this mode.
  TIFF *tiff = TIFFClientOpen("image", "r", &file, on_read, on_read, on_seek, on_close, on_size, on_map, NULL);
  if (!tiff) return damage(first_error);
  const char *problem = read_page(tiff, &content->image);
  TIFFClose(tiff);
  return problem;
}
