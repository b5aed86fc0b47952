// The methods of a Terrain2D.
#include "terrain.h"

#include "model/handles.h"
#include "model/values.h"

// A brush's points are checked as those of a polygon collider are, but may lie anywhere in the world.
static PointList check_polygon(lua_State *L, const char *method) {
  Property points = *property_find(polygon_collider_type.properties, "points");
  points.min = -PHYSICS_MAX_POSITION;
  points.max = PHYSICS_MAX_POSITION;
  Value value = value_check(L, 2, method, &points);
  Problem problem;
  if (!property_check(&points, value, &problem)) problem_error(L, method, &problem);
  return value.points;
}

static int edit(lua_State *L, const char *method, bool adds) {
  ComponentId id = component_receiver(L, method, &terrain_type, ACCESS_EDIT);
  TerrainBrush brush = {.adds = adds};
  if (lua_isnoneornil(L, 3) && !to_vec2(L, 2, &brush.center)) {
    brush.points = check_polygon(L, method);
  } else {
    int next = 2;
    brush.center = check_within(L, check_xy(L, &next, method), PHYSICS_MAX_POSITION, method);
    brush.radius = check_number_within(L, next, member_name(method, "radius").text, 0, PHYSICS_MAX_SIZE);
  }
  double area;
  Problem problem;
  if (!terrain_edit(scene_of(L), id, &brush, &area, &problem)) problem_error(L, method, &problem);
  lua_pushnumber(L, area);
  return 1;
}

static int carve(lua_State *L) { return edit(L, "carve", false); }
static int fill(lua_State *L) { return edit(L, "fill", true); }

static const luaL_Reg terrain_methods[] = {{"carve", carve}, {"fill", fill}, {NULL, NULL}};

const TypeApi terrain_api[] = {{&terrain_type, .methods = terrain_methods}, {0}};
