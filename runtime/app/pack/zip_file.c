#include "pack/zip_file.h"

#include <zip.h>

#include "heap.h"

// What minizip writes to. It goes back to fill in each file's header.
typedef struct Output {
  ByteArray bytes;
  uLong position;
} Output;

static voidpf open_output(voidpf output, const char *name, int mode) {
  (void)name, (void)mode;
  return output;
}

static uLong write_output(voidpf context, voidpf stream, const void *bytes, uLong size) {
  (void)stream;
  Output *output = context;
  if (output->position + size > (uLong)output->bytes.count)
    array_resize(HEAP, output->bytes, (int)(output->position + size));
  memcpy(output->bytes.items + output->position, bytes, size);
  output->position += size;
  return size;
}

static long tell_output(voidpf context, voidpf stream) {
  (void)stream;
  return (long)((Output *)context)->position;
}

static long seek_output(voidpf context, voidpf stream, uLong offset, int origin) {
  (void)stream;
  ((Output *)context)->position = offset;
  return origin == ZLIB_FILEFUNC_SEEK_SET ? 0 : -1;
}

static int succeed(voidpf context, voidpf stream) {
  (void)context, (void)stream;
  return 0;
}

static bool add_file(zipFile zip, const NamedBytes *file) {
  const zip_fileinfo earliest = {.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
  return zipOpenNewFileInZip(zip, file->name, &earliest, NULL, 0, NULL, 0, NULL, Z_DEFLATED, Z_DEFAULT_COMPRESSION) ==
             ZIP_OK &&
         zipWriteInFileInZip(zip, file->bytes, (unsigned)file->size) == ZIP_OK && zipCloseFileInZip(zip) == ZIP_OK;
}

ByteArray zip_file_make(const NamedBytes *files, int count, const char *comment) {
  Output output = {0};
  zlib_filefunc_def functions = {open_output, NULL, write_output, tell_output, seek_output, succeed, succeed, &output};
  zipFile zip = zipOpen2("", APPEND_STATUS_CREATE, NULL, &functions);
  bool is_made = zip != NULL;
  for (int i = 0; is_made && i < count; i++) is_made = add_file(zip, &files[i]);
  if (!is_made || zipClose(zip, comment) != ZIP_OK) fatal("out of memory");
  return output.bytes;
}
