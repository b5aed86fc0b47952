#include "pack/packer.h"

#include <stdlib.h>
#include <zlib.h>

#include "atomic_file.h"
#include "file.h"
#include "file_path.h"
#include "heap.h"
#include "interrupt.h"
#include "little_endian.h"
#include "mapped_file.h"
#include "pack/contents.h"
#include "pack/format.h"
#include "project.h"
#include "report.h"
#include "standard_streams.h"

typedef struct Packer {
  Project project;
  PathList contents;
  const PackTarget *target;
  const char *name, *output;
  ByteArray runtime;
  AtomicFile *file;
  uLong checksum;
  size_t size;
} Packer;

static bool check(const char *verb, const char *path, const char *problem) {
  if (problem) report("cannot %s %s: %s", verb, path, problem);
  return !problem;
}

static void put(Packer *packer, const void *bytes, size_t size) {
  if (size == 0) return;
  atomic_file_write(packer->file, bytes, size);
  packer->checksum = crc32_z(packer->checksum, bytes, size);
  packer->size += size;
}

static void put_text(Packer *packer, const char *text) { put(packer, text, strlen(text) + 1); }

static void put_number(Packer *packer, size_t width, uint64_t number) {
  uint8_t bytes[sizeof number];
  little_endian_put(bytes, width, number);
  put(packer, bytes, width);
}

static void put_runtime(Packer *packer) {
  ByteArray runtime = packer->runtime;
  PackStamp *stamp = (PackStamp *)pack_find_stamp(runtime.items, (size_t)runtime.count);
  little_endian_put(stamp->version, PACK_NUMBER_SIZE, PACK_VERSION);
  little_endian_put(stamp->game_offset, PACK_NUMBER_SIZE, (uint64_t)runtime.count);
  put(packer, runtime.items, (size_t)runtime.count);
}

static bool put_file(Packer *packer, const char *path) {
  char *full_path = heap_format("%s/%s", packer->project.folder, path);
  MappedFile file;
  bool opened = check("read", full_path, os_error_text(mapped_file_open(&file, full_path)));
  put_text(packer, path);
  put_number(packer, PACK_NUMBER_SIZE, file.size);
  put(packer, file.bytes, file.size);
  mapped_file_close(&file);
  free(full_path);
  return opened;
}

static bool put_everything(Packer *packer) {
  put_runtime(packer);
  put_text(packer, packer->name);
  put_text(packer, packer->project.scene);
  array_each (path, packer->contents)
    if (interrupt_requested() || !put_file(packer, *path)) return false;
  put_number(packer, PACK_CHECKSUM_SIZE, packer->checksum);
  return true;
}

static bool may_write(const char *path) {
  FileStatus status;
  OsError error = file_link_status(path, &status);
  if (error) return error == OS_ERROR_NOT_FOUND || check("write", path, os_error_text(error));
  MappedFile old = {0};
  if (status.type == FILE_TYPE_PLAIN) mapped_file_open(&old, path);
  const PackStamp *stamp = pack_find_stamp(old.bytes, old.size);
  bool is_pack = stamp && little_endian_get(stamp->version, PACK_NUMBER_SIZE) != 0;
  mapped_file_close(&old);
  return check("write", path, is_pack ? NULL : "it exists, and is not a packed game; choose another with --output");
}

// The write is atomic, so that an earlier pack survives a failure, and can be replaced while it is being played.
static bool write_output(Packer *packer) {
  OsError error = atomic_file_open(&packer->file, packer->output, ATOMIC_FILE_EXECUTABLE);
  if (!error && !put_everything(packer)) {
    atomic_file_discard(packer->file);
    return false;
  }
  return check("write", packer->output, os_error_text(error ? error : atomic_file_commit(packer->file)));
}

static bool write_pack(Packer *packer, GameOptions game) {
  if (!pack_accepts_name(packer->name) || (packer->target->is_windows && path_problem_on_windows(packer->name))) {
    report("'%s' cannot name a folder for the game's saves; choose another with --name", packer->name);
    return false;
  }
  if (!may_write(packer->output) || !contents_list(&packer->contents, packer->project.folder)) return false;
  if (!path_list_has(&packer->contents, packer->project.scene))
    return check("pack", packer->project.scene, "tests, hidden files and links that leave the project are left out");
  return runtime_prepare(&packer->runtime, packer->target, &packer->project, packer->name, game) &&
         write_output(packer);
}

int pack_command(const char *project_path, PackOptions options, GameOptions game) {
  Packer packer = {.target = options.target};
  if (!project_locate(&packer.project, project_path)) return STATUS_BAD_USAGE;
  packer.name = options.name ? options.name : path_last_part(packer.project.folder);
  char *default_output = heap_format("%s%s", packer.name, packer.target->ending);
  packer.output = options.output ? options.output : default_output;
  bool written = write_pack(&packer, game);
  int count = packer.contents.count;
  if (written)
    standard_output_print("packed %d file%s into %s (%.1f MB)\n", count, count == 1 ? "" : "s", packer.output,
                          packer.size / 1e6);
  free(default_output);
  array_free(HEAP, packer.runtime);
  path_list_free(&packer.contents);
  project_free(&packer.project);
  return written ? STATUS_OK : STATUS_BAD_USAGE;
}
