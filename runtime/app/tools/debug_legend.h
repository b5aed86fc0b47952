// The colours and sizes that the debug view has in 2D and 3D alike.
#pragma once

#include "object.h"
#include "physics_body.h"
#include "ui.h"

#define VELOCITY_SECONDS 0.2 // an arrow reaches to where the body would be after this long
#define OUTLINE_WIDTH 1.5F
#define HIGHLIGHT_WIDTH 2.5F
enum { NORMAL_LENGTH = 14, DOT_RADIUS = 2, CROSS_ARM = 4, ARROW_HEAD = 7, PIN_RADIUS = 4 };

// Each kind of thing that is drawn has an entry here, which gives it a colour and a place in the legend.
typedef enum LegendEntry {
  LEGEND_DYNAMIC = BODY_DYNAMIC,
  LEGEND_KINEMATIC = BODY_KINEMATIC,
  LEGEND_STATIC = BODY_STATIC,
  LEGEND_ASLEEP,
  LEGEND_TRIGGER,
  LEGEND_CONTACT,
  LEGEND_JOINT,
  LEGEND_VERLET,
  LEGEND_VELOCITY,
  LEGEND_CENTER,
  LEGEND_COUNT,
} LegendEntry;

DrawStyle legend_stroke(LegendEntry entry);
DrawStyle highlight_stroke(void);
LegendEntry legend_entry_of(BodyType type, bool sleeping, bool is_trigger);
// At the bottom left of the area.
void legend_draw(Ui *ui, UiRect area);

// Whether an object is `top`, or one of its descendants.
static inline bool object_is_under(const Scene *scene, ObjectId object, ObjectId top) {
  while (!id_is_none(object) && !id_equal(object, top)) object = object_parent(scene, object);
  return !id_is_none(object);
}
