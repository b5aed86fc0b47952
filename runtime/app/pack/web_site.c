#include "pack/web_site.h"

#include <stdlib.h>

#include "atomic_file.h"
#include "file.h"
#include "folder.h"
#include "heap.h"
#include "mapped_file.h"
#include "pack/format.h"
#include "pack/zip_file.h"
#include "paths.h"
#include "report.h"

#define PAGE_FILE "index.html"
#define ZIP_COMMENT "A game for browsers, packed by Perigee"

typedef ARRAY(NamedBytes) SiteFiles;

bool web_site_is_at(const char *path) {
  char *inside = heap_format("%s/" WEB_PACK_FILE, path);
  MappedFile file;
  bool is_site;
  if (mapped_file_open(&file, inside) == OS_OK) {
    is_site = pack_find_stamp(file.bytes, file.size) != NULL;
  } else {
    size_t length = strlen(ZIP_COMMENT); // A comment is the last thing in a .zip.
    is_site = mapped_file_open(&file, path) == OS_OK && file.size > length && memcmp(file.bytes, "PK", 2) == 0 &&
              memcmp(file.bytes + file.size - length, ZIP_COMMENT, length) == 0;
  }
  mapped_file_close(&file);
  free(inside);
  return is_site;
}

static void append_escaped(ByteArray *html, const char *text) {
  for (; *text; text++) {
    char entity[8] = {*text};
    if (strchr("&<>\"'", *text)) snprintf(entity, sizeof entity, "&#%d;", *text);
    byte_array_append(html, entity, strlen(entity));
  }
}

static bool take_prefix(const char **text, const char *prefix) {
  bool matches = strncmp(*text, prefix, strlen(prefix)) == 0;
  if (matches) *text += strlen(prefix);
  return matches;
}

// The loading bar needs to be told the size, since a host that compresses a file gives only its compressed size.
static void fill_in_page(NamedBytes *page, const char *title, size_t download_size) {
  char number[24];
  snprintf(number, sizeof number, "%zu", download_size);
  ByteArray html = {0};
  for (const char *at = page->bytes; *at;) {
    if (take_prefix(&at, "{{title}}"))
      append_escaped(&html, title);
    else if (take_prefix(&at, "{{bytes}}"))
      append_escaped(&html, number);
    else
      array_push(HEAP, html, (uint8_t)*at++);
  }
  free(page->bytes);
  page->size = (size_t)html.count;
  page->bytes = heap_copy(html.items, page->size);
  array_free(HEAP, html);
}

static bool read_runtime(SiteFiles *files, const char *runtime, const FolderListing *listing) {
  for (int i = 0; i < listing->count; i++) {
    char *path = heap_format("%s/%s", runtime, listing->names[i]);
    NamedBytes file = {.name = listing->names[i]};
    OsError error = file_read_all(path, WEB_PACK_MAX_BYTES, &file.bytes, &file.size);
    if (error) report("cannot copy the runtime from %s: %s", path, os_error_text(error));
    free(path);
    if (error) return false;
    array_push(HEAP, *files, file);
  }
  return true;
}

static bool write_file(const char *path, const void *bytes, size_t size) {
  AtomicFile *file;
  OsError error = atomic_file_open(&file, path, ATOMIC_FILE_DATA);
  if (!error) atomic_file_write(file, bytes, size);
  if (!error) error = atomic_file_commit(file);
  if (error) report("cannot write %s: %s", path, os_error_text(error));
  return !error;
}

static size_t write_folder(const char *folder, SiteFiles files) {
  OsError error = folder_make(folder, FOLDER_SHARED);
  if (error && error != OS_ERROR_EXISTS) {
    report("cannot write %s: %s", folder, os_error_text(error));
    return 0;
  }
  size_t total = 0;
  array_each (file, files) {
    char *path = heap_format("%s/%s", folder, file->name);
    bool is_written = write_file(path, file->bytes, file->size);
    free(path);
    if (!is_written) return 0;
    total += file->size;
  }
  return total;
}

static size_t write_zip(const char *path, SiteFiles files) {
  ByteArray zip = zip_file_make(files.items, files.count, ZIP_COMMENT);
  size_t size = write_file(path, zip.items, (size_t)zip.count) ? (size_t)zip.count : 0;
  array_free(HEAP, zip);
  return size;
}

static bool prepare_page(SiteFiles files, const char *title) {
  size_t download_size = 0;
  NamedBytes *page = NULL;
  array_each (file, files) {
    if (path_ends_with(file->name, ".xz") || file == files.items) download_size += file->size;
    if (strcmp(file->name, PAGE_FILE) == 0) page = file;
  }
  if (page) fill_in_page(page, title, download_size);
  if (!page) report("the runtime for web is damaged: it has no " PAGE_FILE);
  return page != NULL;
}

size_t web_site_write(const char *output, const char *runtime, const char *title, ByteArray pack) {
  // The pack is written first, so that a folder that was left unfinished is still known as ours.
  SiteFiles files = {0};
  array_push(HEAP, files, {WEB_PACK_FILE, (char *)pack.items, (size_t)pack.count});
  FolderListing listing;
  folder_list(runtime, &listing);
  size_t size = 0;
  if (read_runtime(&files, runtime, &listing) && prepare_page(files, title))
    size = path_ends_with(output, ".zip") ? write_zip(output, files) : write_folder(output, files);
  for (int i = 1; i < files.count; i++) free(files.items[i].bytes);
  array_free(HEAP, files);
  folder_listing_free(&listing);
  return size;
}
