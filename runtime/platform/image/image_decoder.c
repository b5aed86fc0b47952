#include "image_decoder.h"

#include "gif.h"
#include "jpeg.h"
#include "little_endian.h"
#include "sdl_formats.h"
#include "tiff_file.h"

// SDL_image reads JPEG, TIFF and GIF too. But it ignores orientation, gets CMYK and a TIFF's alpha wrong, and writes
// past its buffers for a damaged GIF.
const char *decode_image(AssetContent *content) {
  if (asset_content_has(content, 4, "\xe0\xa5") &&
      little_endian_get((const uint8_t *)content->bytes, 4) == content->size)
    return "it is Aseprite's own file; export it as a sprite sheet with JSON data, and name the JSON file";
  if (is_gif(content)) return decode_gif(content);
  if (is_jpeg(content)) return decode_jpeg(content);
  return is_tiff(content) ? decode_tiff(content) : decode_with_sdl(content);
}
