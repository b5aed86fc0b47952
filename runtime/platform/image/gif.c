#include "gif.h"

#include <gif_lib.h>

#include "memory_file.h"
#include "pixels.h"

bool is_gif(const AssetContent *content) { return asset_content_has(content, 0, "GIF8"); }

static int on_read(GifFileType *gif, GifByteType *bytes, int size) {
  return (int)memory_file_read(gif->UserData, bytes, size);
}

static const char *damage(int error) {
  const char *cause = error == D_GIF_ERR_READ_FAILED ? "it is cut short" : GifErrorString(error);
  return asset_problem("it is a damaged GIF file: %s", cause ? cause : "it has no picture");
}

static bool read_extension(GifFileType *gif, GraphicsControlBlock *control) {
  int kind;
  GifByteType *block; // its first byte is its length
  if (!DGifGetExtension(gif, &kind, &block)) return false;
  if (block && kind == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, control);
  while (block)
    if (!DGifGetExtensionNext(gif, &block)) return false;
  return true;
}

static bool find_first_frame(GifFileType *gif, GraphicsControlBlock *control) {
  for (GifRecordType record; DGifGetRecordType(gif, &record);) {
    if (record == IMAGE_DESC_RECORD_TYPE) return DGifGetImageDesc(gif);
    if (record != EXTENSION_RECORD_TYPE || !read_extension(gif, control)) break;
  }
  return false;
}

static bool read_row(GifFileType *gif, int clear_index, Pixel *row) {
  GifPixelType indices[IMAGE_MAX_SIDE];
  if (!DGifGetLine(gif, indices, gif->Image.Width)) return false;
  const ColorMapObject *palette = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
  for (int x = 0; x < gif->Image.Width; x++) {
    GifColorType color = palette && indices[x] < palette->ColorCount ? palette->Colors[indices[x]] : (GifColorType){0};
    row[x] = (Pixel){color.Red, color.Green, color.Blue, indices[x] == clear_index ? 0 : UINT8_MAX};
  }
  return true;
}

static const char *read_first_frame(GifFileType *gif, Image *image) {
  // The first row of each pass, and the step to its next. All but the first pass are those of an interlaced frame.
  static const int passes[][2] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
  GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
  if (!find_first_frame(gif, &control)) return damage(gif->Error);
  const char *problem = image_allocate(image, gif->Image.Width, gif->Image.Height);
  if (problem) return problem;
  for (size_t pass = gif->Image.Interlace; pass < (gif->Image.Interlace ? COUNT_OF(passes) : 1); pass++) {
    for (ptrdiff_t y = passes[pass][0]; y < image->height; y += passes[pass][1])
      if (!read_row(gif, control.TransparentColor, image->pixels + y * image->width)) return damage(gif->Error);
  }
  return NULL;
}

const char *decode_gif(AssetContent *content) {
  MemoryFile file = memory_file(content->bytes, content->size);
  int error = 0;
  GifFileType *gif = DGifOpen(&file, on_read, &error);
  if (!gif) return damage(error);
  const char *problem = read_first_frame(gif, &content->image);
  DGifCloseFile(gif, &error);
  return problem;
}
