// The colours and images of a model's materials.
#pragma once

#include <assimp/scene.h>

#include "model_asset.h"
#include "model_files.h"

// Decodes the images that the file itself holds. One that cannot be decoded has version 0.
void embedded_images_decode(ModelFiles *files, const struct aiScene *scene, Asset *images, int count);
// Fills in all but the part's corners. An embedded image is one of `images`.
void model_part_set_material(ModelPart *part, ModelFiles *files, const struct aiMaterial *material, const Asset *images,
                             int image_count);
// From linear light to a colour as it is shown.
float shown_channel(float linear);
