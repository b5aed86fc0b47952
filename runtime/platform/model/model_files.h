// Lets assimp read a model, and the files that it names, from the game's assets and from nowhere else.
#pragma once

#include <assimp/cfileio.h>

#include "assets.h"

// Fill in the first four members and zero the rest.
typedef struct ModelFiles {
  Assets *assets;
  const char *path; // of the model
  const AssetContent *content;
  bool is_gltf;                     // so the names in it are URIs
  char problem[ASSET_PROBLEM_SIZE]; // about the first file that could not be read, or ""
  ARRAY(const Asset *) opened;      // the ASSET_MODEL_PART files; the caller frees it
} ModelFiles;

// The name by which assimp is to ask for the model itself.
const char *model_files_own_name(const ModelFiles *files);
struct aiFileIO model_files_io(ModelFiles *files);
// Opens a file that the model names. It may have a problem, and it is NULL if its path leaves the project.
const Asset *model_files_open(ModelFiles *files, AssetKind kind, const char *name);
