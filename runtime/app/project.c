#include "project.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "game.h"
#include "heap.h"
#include "paths.h"
#include "report.h"

static bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool locate_file(Project *project, char *file) {
  if (access(file, R_OK) != 0) return false;
  project->scene = heap_format("%s", path_last_part(file));
  project->folder = realpath(dirname(file), NULL);
  if (!project->folder) return false;
  const char *name = strcmp(project->scene, DEFAULT_SCENE) == 0 ? path_last_part(project->folder) : project->scene;
  project->title = heap_format("%s - Perigee", name);
  return true;
}

bool project_locate(Project *project, const char *path) {
  *project = (Project){0};
  const char *inside = !is_folder(path) ? "" : *path_last_part(path) ? "/" DEFAULT_SCENE : DEFAULT_SCENE;
  char *file = heap_format("%s%s", path, inside);
  bool found = locate_file(project, file);
  if (!found) {
    report("cannot read %s%s: %s", path, inside, strerror(errno));
    project_free(project);
  }
  free(file);
  return found;
}

void project_free(Project *project) {
  free(project->folder);
  free(project->scene);
  free(project->title);
  *project = (Project){0};
}
