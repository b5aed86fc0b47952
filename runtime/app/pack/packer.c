#include "pack/packer.h"

#include <stdlib.h>
#include <zlib.h>

#include "atomic_file.h"
#include "file.h"
#include "file_path.h"
#include "folder.h"
#include "heap.h"
#include "interrupt.h"
#include "little_endian.h"
#include "mapped_file.h"
#include "pack/contents.h"
#include "pack/format.h"
#include "pack/web_site.h"
#include "project.h"
#include "report.h"
#include "standard_streams.h"

typedef struct Packer {
  Project project;
  PathList contents;
  const PackTarget *target;
  const char *name, *output;
  Runtime runtime;
  AtomicFile *file; // or NULL, if the pack is made in `bytes`
  ByteArray bytes;
  uLong checksum;
  size_t size;
} Packer;

static bool check(const char *verb, const char *path, const char *problem) {
  if (problem) report("cannot %s %s: %s", verb, path, problem);
  return !problem;
}

static void put(Packer *packer, const void *bytes, size_t size) {
  if (size == 0) return;
  packer->file ? atomic_file_write(packer->file, bytes, size) : byte_array_append(&packer->bytes, bytes, size);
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
  ByteArray runtime = packer->runtime.bytes;
  PackStamp *stamp = (PackStamp *)pack_find_stamp(runtime.items, (size_t)runtime.count);
  little_endian_put(stamp->version, PACK_NUMBER_SIZE, PACK_VERSION);
  little_endian_put(stamp->game_offset, PACK_NUMBER_SIZE, (uint64_t)runtime.count);
  put(packer, runtime.items, (size_t)runtime.count);
}

static bool put_file(Packer *packer, const char *path) {
  char *full_path = heap_format("%s/%s", packer->project.folder, path);
  MappedFile file;
  bool is_usable = check("read", full_path, os_error_text(mapped_file_open(&file, full_path)));
  if (!packer->file && packer->size + file.size > WEB_PACK_MAX_BYTES)
    is_usable = check("pack", path, "a game for browsers can have at most 500 MB of files");
  if (is_usable) {
    put_text(packer, path);
    put_number(packer, PACK_NUMBER_SIZE, file.size);
    put(packer, file.bytes, file.size);
  }
  mapped_file_close(&file);
  free(full_path);
  return is_usable;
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

static bool is_pack(const char *path) {
  MappedFile file;
  mapped_file_open(&file, path);
  const PackStamp *stamp = pack_find_stamp(file.bytes, file.size);
  bool has_game = stamp && little_endian_get(stamp->version, PACK_NUMBER_SIZE) != 0;
  mapped_file_close(&file);
  return has_game;
}

static bool is_empty_folder(const char *path) {
  FolderListing listing;
  bool is_empty = folder_list(path, &listing) == OS_OK && listing.count == 0;
  folder_listing_free(&listing);
  return is_empty;
}

static bool may_write(const Packer *packer) {
  const char *path = packer->output;
  FileStatus status;
  OsError error = file_link_status(path, &status);
  if (error) return error == OS_ERROR_NOT_FOUND || check("write", path, os_error_text(error));
  bool is_replaceable = packer->target->system == TARGET_WEB
                            ? status.type != FILE_TYPE_LINK && (web_site_is_at(path) || is_empty_folder(path))
                            : status.type == FILE_TYPE_PLAIN && is_pack(path);
  return is_replaceable || check("write", path, "it exists, and is not a packed game; choose another with --output");
}

static bool write_site(Packer *packer) {
  if (!put_everything(packer)) return false;
  packer->size = web_site_write(packer->output, packer->runtime.path, packer->runtime.title, packer->bytes);
  return packer->size > 0;
}

// The write is atomic, so that an earlier pack survives a failure, and can be replaced while it is being played.
static bool write_executable(Packer *packer) {
  OsError error = atomic_file_open(&packer->file, packer->output, ATOMIC_FILE_EXECUTABLE);
  if (!error && !put_everything(packer)) {
    atomic_file_discard(packer->file);
    return false;
  }
  return check("write", packer->output, os_error_text(error ? error : atomic_file_commit(packer->file)));
}

static bool write_pack(Packer *packer, GameOptions game) {
  const PackTarget *target = packer->target;
  if (!pack_accepts_name(packer->name) || (target->system == TARGET_WINDOWS && path_problem_on_windows(packer->name))) {
    report("'%s' cannot name a folder for the game's saves; choose another with --name", packer->name);
    return false;
  }
  if (!may_write(packer) || !contents_list(&packer->contents, packer->project.folder)) return false;
  if (!path_list_has(&packer->contents, packer->project.scene))
    return check("pack", packer->project.scene, "tests, hidden files and links that leave the project are left out");
  return runtime_prepare(&packer->runtime, target, &packer->project, packer->name, game) &&
         (target->system == TARGET_WEB ? write_site(packer) : write_executable(packer));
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
  runtime_free(&packer.runtime);
  array_free(HEAP, packer.bytes);
  path_list_free(&packer.contents);
  project_free(&packer.project);
  return written ? STATUS_OK : STATUS_BAD_USAGE;
}
