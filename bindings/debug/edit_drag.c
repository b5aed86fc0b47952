// Dragging an object with the mouse.
#include "edits.h"
#include "scene.h"
#include "scene_picking.h"
#include "scene_picking3.h"

// The object may have been destroyed since it was grabbed. In a replay of edited code, it may even be of the other
// kind.
void edit_drag(Game *game, const GameEdit *edit) {
  Scene *scene = game_scene(game);
  ObjectId object = object_with_serial(scene, edit->object);
  if (!object_alive(scene, object) || object_is_3d(scene, object) != (edit->kind == EDIT_DRAG3)) return;
  if (edit->kind == EDIT_DRAG3) {
    (edit->at_once ? object3_place : object3_pull)(scene, object, edit->anchor, edit->target);
  } else {
    (edit->at_once ? object_place : object_pull)(scene, object, vec3_xy(edit->anchor), vec3_xy(edit->target));
  }
}
