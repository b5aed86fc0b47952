#include "asset_files.h"

#include <stdio.h>

#include "project/confinement.h"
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

Assets asset_files_create(const ProjectDisk *disk, AssetDecoders decoders) {
  return (Assets){.project = disk, .read = read_asset, .decoders = decoders};
}

// The warning names only the file, so that it is given once however many lines use that.
static void advise(lua_State *L, const Asset *asset, const char *warning) {
  ScriptPlace place = {0};
  snprintf(place.file, sizeof place.file, "%s", asset->path);
  vm_advise(L, &place, warning);
}

const Asset *check_asset(lua_State *L, int index, const char *what, AssetKind kind) {
  const char *path = check_string(L, index, what);
  Path normal;
  const char *problem = project_normalize(path, &normal);
  if (!problem) {
    const Asset *asset = assets_open(model_of(L)->assets, kind, normal.text);
    if (asset->content.warning) advise(L, asset, asset->content.warning);
    if (asset->version > 0) return asset;
    problem = asset->problem;
  }
  vm_error(L, "%s: cannot load the %s '%s': %s", what, asset_kind_name(kind), path, problem);
}
