#include "jpeg.h"

#include <setjmp.h>
#include <stdio.h> // jpeglib.h needs it first

#include <jerror.h>
#include <jpeglib.h>
#include <libexif/exif-data.h>

#include "pixels.h"

enum { EXIF_MARKER = JPEG_APP0 + 1, MAX_MARKER_SIZE = 0xffff, CMYK_COMPONENTS = 4 };
// Each scan of a progressive file is a pass over the whole picture, and real files have about ten.
enum { MAX_SCANS = 500 };

typedef struct JpegReader {
  struct jpeg_decompress_struct file; // first, so that libjpeg's callbacks can reach the rest
  struct jpeg_error_mgr errors;
  struct jpeg_progress_mgr progress;
  jmp_buf escape;
  const char *problem;
} JpegReader;

bool is_jpeg(const AssetContent *content) { return asset_content_has(content, 0, "\xff\xd8"); }

static _Noreturn void give_up(j_common_ptr file, const char *problem) {
  JpegReader *reader = (JpegReader *)file;
  reader->problem = problem;
  longjmp(reader->escape, 1);
}

static void on_error(j_common_ptr file) {
  char cause[JMSG_LENGTH_MAX];
  file->err->format_message(file, cause);
  give_up(file, asset_problem("it is a damaged or unsupported JPEG file: %s", cause));
}

// libjpeg only warns of a file that was cut short, and makes up what is missing.
static void on_message(j_common_ptr file, int level) {
  if (level < 0 && file->err->msg_code == JWRN_JPEG_EOF) give_up(file, "it is a damaged JPEG file: it is cut short");
}

static void on_progress(j_common_ptr file) {
  if (((JpegReader *)file)->file.input_scan_number > MAX_SCANS) give_up(file, "it has more than 500 scans");
}

// Returns 0 if there is none.
static int orientation_of(const struct jpeg_decompress_struct *file) {
  int orientation = 0;
  for (jpeg_saved_marker_ptr marker = file->marker_list; marker && !orientation; marker = marker->next) {
    ExifData *exif = exif_data_new_from_data(marker->data, marker->data_length);
    if (!exif) continue;
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
      orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    exif_data_unref(exif);
  }
  return orientation;
}

// A file with Adobe's marker stores the light that each ink lets through, and any other the amount of ink.
static Pixel from_cmyk(const JSAMPLE *samples, bool is_adobe) {
  int light[CMYK_COMPONENTS];
  for (int i = 0; i < CMYK_COMPONENTS; i++) light[i] = is_adobe ? samples[i] : UINT8_MAX - samples[i];
  for (int i = 0; i < 3; i++) light[i] = (light[i] * light[3] + UINT8_MAX / 2) / UINT8_MAX;
  return (Pixel){(uint8_t)light[0], (uint8_t)light[1], (uint8_t)light[2], UINT8_MAX};
}

static void read_rows(struct jpeg_decompress_struct *file, Image *image) {
  bool is_cmyk = file->num_components == CMYK_COMPONENTS;
  file->out_color_space = is_cmyk ? JCS_CMYK : JCS_RGB;
  jpeg_start_decompress(file);
  JSAMPARRAY row = file->mem->alloc_sarray((j_common_ptr)file, JPOOL_IMAGE, file->output_width * CMYK_COMPONENTS, 1);
  for (Pixel *next = image->pixels; file->output_scanline < file->output_height;) {
    jpeg_read_scanlines(file, row, 1);
    const JSAMPLE *samples = row[0];
    for (int x = 0; x < image->width; x++, samples += file->output_components)
      *next++ =
          is_cmyk ? from_cmyk(samples, file->saw_Adobe_marker) : (Pixel){samples[0], samples[1], samples[2], UINT8_MAX};
  }
  jpeg_finish_decompress(file);
}

static const char *read_jpeg(JpegReader *reader, AssetContent *content) {
  if (setjmp(reader->escape)) return reader->problem;
  struct jpeg_decompress_struct *file = &reader->file;
  jpeg_create_decompress(file);
  file->progress = &reader->progress;
  jpeg_mem_src(file, (const unsigned char *)content->bytes, (unsigned long)content->size);
  jpeg_save_markers(file, EXIF_MARKER, MAX_MARKER_SIZE);
  jpeg_read_header(file, TRUE);
  const char *problem = image_allocate(&content->image, file->image_width, file->image_height);
  if (problem) return problem;
  int orientation = orientation_of(file);
  read_rows(file, &content->image);
  image_turn_upright(&content->image, orientation);
  return NULL;
}

const char *decode_jpeg(AssetContent *content) {
  JpegReader reader = {.progress.progress_monitor = on_progress};
  reader.file.err = jpeg_std_error(&reader.errors);
  reader.errors.error_exit = on_error;
  reader.errors.emit_message = on_message;
  const char *problem = read_jpeg(&reader, content);
  jpeg_destroy_decompress(&reader.file);
  return problem;
}
