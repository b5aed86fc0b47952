// Decompresses one xz stream, piece by piece, for player/xz.js. It is a WebAssembly program of its own.
#include <lzma.h>

enum { BUFFER_SIZE = 65536 }; // xz.js has the same number

static uint8_t input[BUFFER_SIZE], output[BUFFER_SIZE];
static lzma_stream stream = LZMA_STREAM_INIT;

__attribute__((import_module("page"), import_name("takeOutput"))) void take_output(int address, int size);

// Returns the address at which to put each piece.
__attribute__((export_name("start"))) int start(void);
// Returns 0 if more is to come, 1 at the end of the stream, and anything else if it is damaged.
__attribute__((export_name("decompress"))) int decompress(int size);

int start(void) { return lzma_stream_decoder(&stream, UINT64_MAX, 0) == LZMA_OK ? (int)(uintptr_t)input : 0; }

int decompress(int size) {
  stream.next_in = input;
  stream.avail_in = (size_t)size;
  lzma_ret status;
  do {
    stream.next_out = output;
    stream.avail_out = sizeof output;
    status = lzma_code(&stream, LZMA_RUN);
    take_output((int)(uintptr_t)output, (int)(sizeof output - stream.avail_out));
  } while (status == LZMA_OK && stream.avail_out == 0);
  return (int)status;
}
