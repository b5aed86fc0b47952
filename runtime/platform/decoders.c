#include "decoders.h"

#include "image/image_decoder.h"
#include "image/sdl_formats.h"
#include "model/model_decoder.h"
#include "renderer/glyph_images.h"
#include "sound/sound_reader.h"

AssetDecoders platform_decoders(void) {
  limit_sdl_allocations();
  return (AssetDecoders){{
                             [ASSET_IMAGE] = decode_image,
                             [ASSET_FONT] = decode_font,
                             [ASSET_SOUND] = check_sound,
                         },
                         decode_model};
}
