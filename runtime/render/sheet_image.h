// Where a sprite sheet's image is.
#pragma once

// `name` is what the sheet's file says, or "". Returns a path from the project's folder, from malloc. It is not
// normalized, and may lead out of the project.
char *sheet_image_path(const char *sheet_path, const char *name);
