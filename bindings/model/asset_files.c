#include "asset_files.h"

#include <stdio.h>

#include "heap.h"
#include "project/confinement.h"
#include "sprite_sheet.h"
#include "vm/arguments.h"

#define ASSET_LIMIT ((size_t)256 << 20)

static const char *read_asset(const void *project, const char *path, char **bytes, size_t *size) {
  Text text;
  const char *problem = disk_read(project, DISK_READ_ASSET, path, ASSET_LIMIT, &text);
  if (problem) return problem;
  *bytes = text.bytes;
  *size = text.size;
  return NULL;
}

static const char *normalize_path(const char *path, char **normal) {
  Path normalized;
  const char *problem = project_normalize(path, &normalized);
  if (!problem) *normal = heap_format("%s", normalized.text);
  return problem;
}

Assets asset_files_create(const ProjectDisk *disk, AssetDecoders decoders) {
  return (Assets){.project = disk, .read = read_asset, .normalize = normalize_path, .decoders = decoders};
}

// The warning names only the file, so that it is given once however many lines use that.
static void advise(lua_State *L, const Asset *asset, const char *warning) {
  ScriptPlace place = {0};
  snprintf(place.file, sizeof place.file, "%s", asset->path);
  vm_advise(L, &place, warning);
}

// A sheet's two files are saved one after the other, so they may disagree without either being wrong.
static void advise_of_small_image(lua_State *L, const Asset *asset) {
  const SpriteSheet *sheet = sheet_of(asset);
  const Image *image = sheet ? &sheet->image->content.image : NULL;
  if (image && (sheet->right > image->width || sheet->bottom > image->height))
    advise(L, asset,
           asset_problem("its frames need an image of %d by %d pixels, but '%s' is %d by %d", sheet->right,
                         sheet->bottom, sheet->image->path, image->width, image->height));
}

const Asset *check_asset(lua_State *L, int index, const char *what, AssetKind kind) {
  const char *path = check_string(L, index, what);
  Path normal;
  const char *problem = project_normalize(path, &normal);
  if (!problem) {
    const Asset *asset = assets_open(model_of(L)->assets, kind, normal.text);
    if (asset->content.warning) advise(L, asset, asset->content.warning);
    advise_of_small_image(L, asset);
    if (asset->version > 0) return asset;
    problem = asset->problem;
  }
  vm_error(L, "%s: cannot load the %s '%s': %s", what, asset_kind_name(asset_kind_at(kind, path)), path, problem);
}
