#include "assets.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hash.h"
#include "heap.h"
#include "material.h"
#include "model_asset.h"
#include "paths.h"
#include "sheet_image.h"
#include "sprite_sheet.h"
#include "text_layout.h"

static void content_free(AssetContent *content) {
  if (content->holders && --*content->holders > 0) return;
  free(content->holders);
  free(content->bytes);
  free(content->image.pixels);
  for (int i = 0; i < content->inner_image_count; i++) free(content->inner_images[i].content.image.pixels);
  free(content->decoded);
  free(content->warning);
}

void assets_free(Assets *assets) {
  text_shaper_destroy(assets->shaper);
  array_each (asset, assets->known) {
    content_free(&(*asset)->content);
    free((*asset)->path);
    free(*asset);
  }
  array_free(HEAP, assets->files);
  array_free(HEAP, assets->known);
}

const char *asset_kind_name(AssetKind kind) {
  static const char *const names[] = {
      [ASSET_MAP_FILE] = "file", [ASSET_IMAGE] = "image",        [ASSET_FONT] = "font",   [ASSET_SOUND] = "sound",
      [ASSET_SHADER] = "shader", [ASSET_SHEET] = "sprite sheet", [ASSET_MODEL] = "model", [ASSET_MODEL_PART] = "file",
  };
  return names[kind];
}

const char *asset_problem(const char *format, ...) {
  static _Thread_local char text[ASSET_PROBLEM_SIZE];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  return text;
}

static const char *decode_sheet(Assets *assets, const char *path, AssetContent *content) {
  const char *problem = aseprite_json_decode(content);
  if (problem) return problem;
  SpriteSheet *sheet = content->decoded;
  char *joined = sheet_image_path(path, sheet->image_name), *normal = NULL;
  problem = assets->normalize(joined, &normal);
  if (!problem) sheet->image = assets_open(assets, ASSET_IMAGE, normal);
  if (!problem && sheet->image->version == 0) problem = sheet->image->problem;
  if (problem) problem = asset_problem("cannot load its image '%.120s': %s", normal ? normal : joined, problem);
  free(joined);
  free(normal);
  return problem;
}

// An image within a model gets a negative id, which no other image has.
static const char *decode_model_file(Assets *assets, const Asset *asset, AssetContent *content) {
  if (!assets->decoders.model) return "there is no decoder for models";
  const char *problem = assets->decoders.model(assets, asset->path, content);
  for (int i = 0; i < content->inner_image_count; i++)
    content->inner_images[i].id = -2 - asset->id * MODEL_MAX_IMAGES - i;
  return problem;
}

static const char *decode(Assets *assets, const Asset *asset, AssetContent *content) {
  AssetKind kind = asset->kind;
  AssetDecoder *decoder = kind == ASSET_SHADER ? shader_read_interface : assets->decoders.of[kind];
  if (content->size == 0) return "the file is empty";
  if (kind == ASSET_SHEET) return decode_sheet(assets, asset->path, content);
  if (kind == ASSET_MODEL) return decode_model_file(assets, asset, content);
  if (decoder) return decoder(content);
  return kind == ASSET_IMAGE ? "there is no decoder for images" : NULL;
}

static void set_problem(Asset *asset, const char *problem) {
  (void)snprintf(asset->problem, sizeof asset->problem, "%s", problem ? problem : "");
}

static bool has_bytes(const AssetContent *content, const AssetContent *other) {
  return content->bytes && content->size == other->size && memcmp(content->bytes, other->bytes, other->size) == 0;
}

// Stores the content in the asset if it decodes, and leaves in `content` whatever the caller must free. Returns whether
// the file has changed. `is_stale` says that it has, in effect, even if its own bytes have not.
static bool accept_if_valid(Assets *assets, Asset *asset, AssetContent *content, bool is_stale) {
  if (!is_stale && !asset->refused_bytes && has_bytes(&asset->content, content)) return false;
  uint64_t hash = hash_bytes(0, content->bytes, content->size) | 1U;
  bool was_refused = !is_stale && hash == asset->refused_bytes;
  if (was_refused && asset->kind != ASSET_SHEET) return false; // a sheet may only have been waiting for its image
  const char *problem = decode(assets, asset, content);
  set_problem(asset, problem);
  asset->refused_bytes = problem ? hash : 0;
  if (problem) return !was_refused;
  AssetContent old = asset->content;
  asset->content = *content;
  asset->content.holders = heap_copy(&(int){1}, sizeof(int));
  asset->version = ++assets->versions_made;
  *content = old;
  return true;
}

// Returns whether the file has changed. A loaded file that is now missing is not an error, because some editors delete
// a file before they write it.
static bool load(Assets *assets, Asset *asset, bool is_stale) {
  AssetContent content = {0};
  const char *problem = assets->read(assets->project, asset->path, &content.bytes, &content.size);
  if (problem && asset->version == 0) {
    set_problem(asset, problem);
    asset->refused_bytes = 0;
  }
  if (problem) return false;
  bool changed = accept_if_valid(assets, asset, &content, is_stale);
  content_free(&content);
  return changed;
}

static Asset *find_among(Asset *const *list, int count, AssetKind kind, const char *path) {
  for (int i = 0; i < count; i++) {
    if (list[i]->kind == kind && strcmp(list[i]->path, path) == 0) return list[i];
  }
  return NULL;
}

static Asset *find_listed(const Assets *assets, AssetKind kind, const char *path) {
  return find_among(assets->files.items, assets->files.count, kind, path);
}

static Asset *list_unloaded(Assets *assets, AssetKind kind, const char *path) {
  Asset *asset = find_among(assets->known.items, assets->known.count, kind, path);
  if (!asset) {
    asset = heap_alloc(sizeof *asset);
    *asset = (Asset){.id = assets->known.count, .path = heap_format("%s", path)};
    array_push(HEAP, assets->known, asset);
  }
  content_free(&asset->content);
  *asset = (Asset){.id = asset->id, .kind = kind, .path = asset->path};
  array_push(HEAP, assets->files, asset);
  return asset;
}

AssetKind asset_kind_at(AssetKind wanted, const char *path) {
  return wanted == ASSET_SHEET && !path_ends_with(path, ".json") && !path_ends_with(path, ".JSON") ? ASSET_IMAGE
                                                                                                   : wanted;
}

const Asset *assets_open(Assets *assets, AssetKind kind, const char *path) {
  kind = asset_kind_at(kind, path);
  Asset *asset = find_listed(assets, kind, path);
  if (!asset) asset = list_unloaded(assets, kind, path);
  if (asset->version == 0) load(assets, asset, false);
  return asset;
}

const Asset *assets_find(const Assets *assets, AssetKind kind, const char *path) {
  const Asset *asset = assets ? find_listed(assets, asset_kind_at(kind, path), path) : NULL;
  return asset && asset->version > 0 ? asset : NULL;
}

// A model that was refused keeps no list of its files, so any of them may be what it was waiting for.
static bool has_saved_source(const Asset *asset, bool any_is_saved) {
  const ModelAsset *model = model_of_asset(asset);
  if (asset->refused_bytes) return any_is_saved;
  for (int i = 0; model && i < model->source_count; i++)
    if (model->sources[i]->just_saved) return true;
  return false;
}

// The models come last, since they are made from other files. A sheet or a model may add files to the list.
bool assets_refresh(Assets *assets) {
  bool any = false, any_source = false;
  for (int of_models = 0; of_models <= 1; of_models++) {
    for (int i = 0; i < assets->files.count; i++) {
      Asset *asset = assets->files.items[i];
      if ((asset->kind == ASSET_MODEL) != of_models) continue;
      asset->just_saved = load(assets, asset, of_models && has_saved_source(asset, any_source));
      any |= asset->just_saved;
      any_source |= asset->just_saved && asset->kind == ASSET_MODEL_PART;
    }
  }
  return any;
}

TextShaper *assets_text_shaper(Assets *assets) {
  if (!assets->shaper) assets->shaper = text_shaper_create();
  return assets->shaper;
}

static Asset retain(const Asset *asset) {
  if (asset->content.holders) ++*asset->content.holders;
  return *asset;
}

void assets_snapshot(const Assets *assets, AssetSnapshot *states) {
  asset_snapshot_free(states);
  array_each (asset, assets->files) array_push(HEAP, *states, retain(*asset));
}

void assets_restore(Assets *assets, const AssetSnapshot *states) {
  assets->files.count = 0;
  array_each (state, *states) {
    Asset *asset = assets->known.items[state->id];
    AssetContent replaced = asset->content;
    *asset = retain(state);
    content_free(&replaced);
    array_push(HEAP, assets->files, asset);
  }
}

void asset_snapshot_free(AssetSnapshot *states) {
  array_each (state, *states) content_free(&state->content);
  array_free(HEAP, *states);
}
