#include "image_decoder.h"

#include "jpeg.h"
#include "sdl_formats.h"
#include "tiff_file.h"

// SDL_image reads JPEG and TIFF too, but it ignores their orientation, and gets CMYK and a TIFF's alpha wrong.
const char *decode_image(AssetContent *content) {
  if (is_jpeg(content)) return decode_jpeg(content);
  return is_tiff(content) ? decode_tiff(content) : decode_with_sdl(content);
}
