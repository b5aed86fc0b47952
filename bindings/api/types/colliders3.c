// Finds a mistake in the shape of a 3D collider at the line that describes it.
#include "colliders3.h"

#include "model/descriptions.h"
#include "model/handles.h"
#include "model/values.h"

static void check_shape(lua_State *L, const Description *description) {
  SettingsRoom room;
  Problem problem;
  if (!collider3_check_settings(description->type, description_settings(description, &room), &problem))
    problem_error(L, description->type->name, &problem);
}

const TypeApi colliders3_api[] = {
    {&convex_collider_type, .check_description = check_shape},
    {&mesh_collider_type, .check_description = check_shape},
    {&height_field_collider_type, .check_description = check_shape},
    {0},
};
