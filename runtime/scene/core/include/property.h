// Property tables: one for each built-in type, which drives description checking, live access and editing.
#pragma once

#include "draw_list.h"
#include "geometry3.h"
#include "shader_instance.h"

// Why an edit was refused: a sentence that names the property, without the type's name. A refused edit changes nothing.
typedef struct Problem {
  char text[200];
} Problem;

// The comment on each type names the member of Value that holds it.
typedef enum PropertyType {
  PROPERTY_BOOLEAN,   // boolean
  PROPERTY_NUMBER,    // number
  PROPERTY_INTEGER,   // number, which must be whole
  PROPERTY_VECTOR,    // vector
  PROPERTY_SCALE,     // vector, which may be written as one number; the range bounds its magnitudes
  PROPERTY_RANGE,     // vector, of the low end and the high end
  PROPERTY_COLOR,     // color
  PROPERTY_CHOICE,    // choice, an index in the property's `choices`
  PROPERTY_STRING,    // string
  PROPERTY_POINTS,    // points
  PROPERTY_STRINGS,   // strings
  PROPERTY_BOUNDS,    // bounds
  PROPERTY_VIEWPORT,  // bounds, which is written { x, y, width, height }
  PROPERTY_SHADER,    // shader
  PROPERTY_SHADERS,   // shaders
  PROPERTY_OBJECT,    // object
  PROPERTY_COMPONENT, // component
  PROPERTY_VECTOR3,   // vector3
  PROPERTY_SCALE3,    // vector3, like PROPERTY_SCALE
  PROPERTY_ROTATION,  // rotation
  PROPERTY_BOUNDS3,   // bounds3
  PROPERTY_AXES,      // choice, with a bit for each of x, y and z
  PROPERTY_POINTS3,   // grid, with the three coordinates of a point in each row
  PROPERTY_TRIANGLES, // grid, with the numbers of three points in each row, counting from 1
  PROPERTY_GRID,      // grid
} PropertyType;

enum { PROPERTY_MAX_POINTS = 10000, PROPERTY_MAX_NUMBERS = 3 << 21 };

// Rows of numbers, one after another.
typedef struct NumberGrid {
  const double *items;
  int rows, columns;
} NumberGrid;

static inline size_t grid_size(NumberGrid grid) { return (size_t)grid.rows * (size_t)grid.columns; }

typedef struct PointList {
  const Vec2 *items;
  int count;
} PointList;

typedef struct StringList {
  const char *const *items;
  int count;
} StringList;

// Strings and lists are borrowed: a setter copies them, and a getter's result is valid until the next edit.
typedef struct Value {
  bool is_nil;
  bool is_name; // it is a `string`, in a property with PROPERTY_MAY_BE_NAME
  union {
    bool boolean;
    double number;
    Vec2 vector;
    Color color;
    int choice;
    const char *string;
    PointList points;
    StringList strings;
    Bounds bounds;
    ShaderInstance *shader;
    ShaderList shaders;
    ObjectId object;
    ComponentId component;
    Vec3 vector3;
    Quat rotation;
    Bounds3 bounds3;
    NumberGrid grid;
  };
} Value;

enum {
  PROPERTY_READ_ONLY = 1,    // it can be neither described nor set
  PROPERTY_LIVE_ONLY = 2,    // it can be set while the game runs, but not in a description
  PROPERTY_OPTIONAL = 4,     // may be nil
  PROPERTY_REQUIRED = 8,     // a description must give it
  PROPERTY_CLAMPED = 16,     // it affects only looks or sound, so a number or vector outside its range is clamped to it
  PROPERTY_MAY_BE_NAME = 32, // a string may stand in place of a value of its type
  PROPERTY_HANDED = 64,      // mirroring its object negates the number, the range or the vector's x
  PROPERTY_OF_3D = 128,      // the object that it refers to is a GameObject3D, and not a GameObject
};

// A flyweight: owners with equal settings all point to one interned copy of a struct that holds them.
typedef struct SharedPart {
  size_t pointer, size; // the offset of the pointer in an owner, and the size of the struct
} SharedPart;

typedef struct Property {
  const char *name;
  PropertyType type;
  int flags;
  Value initial;              // the default, for a description that leaves it out
  double min, max;            // of a number, or of each coordinate
  const char *const *choices; // ends with NULL; for an asset, the names that may stand in place of a path
  AssetKind asset; // for a string that is a file's path: the bindings load the file and pass on its normalized path

  // The rest is private to the scene. `check` and `set` return NULL to accept, or the reason why they refuse.
  size_t field;                            // the offset at which its owner stores a described value
  size_t name_field;                       // the same for a name; such a property needs `get` and `set`
  SharedPart shared;                       // if it has a size, `field` is within it
  const char *(*check)(Value value);       // checks more than the type and range
  Value (*get)(Scene *scene, void *owner); // instead of reading the field
  const char *(*set)(Scene *scene, void *owner, Value value); // instead of writing the field, in a live edit
  void (*apply)(Scene *scene, void *owner);                   // after a live edit has written the field
} Property;

typedef struct PropertyTable {
  const Property *items;
  int count;
} PropertyTable;

// One key of a description.
typedef struct Setting {
  const Property *property;
  Value value;
} Setting;

typedef struct Settings {
  const Setting *items;
  int count;
} Settings;

#define NO_SETTINGS ((Settings){NULL, 0})

// Returns NULL for an unknown name.
const Property *property_find(PropertyTable table, const char *name);

static inline bool property_is_described(const Property *property) {
  return !(property->flags & (PROPERTY_READ_ONLY | PROPERTY_LIVE_ONLY));
}

// The type that says which member of the value is in use.
static inline PropertyType value_type(const Property *property, Value value) {
  return value.is_name ? PROPERTY_STRING : property->type;
}

// The bytes of Value's union that a type uses.
size_t property_type_size(PropertyType type);

static inline bool property_type_is_grid(PropertyType type) {
  return type == PROPERTY_POINTS3 || type == PROPERTY_TRIANGLES || type == PROPERTY_GRID;
}

// Whether a value of that type points to memory that someone must keep alive.
static inline bool property_type_borrows(PropertyType type) {
  return type == PROPERTY_STRING || type == PROPERTY_STRINGS || type == PROPERTY_POINTS || type == PROPERTY_SHADER ||
         type == PROPERTY_SHADERS || property_type_is_grid(type);
}

// Checks everything that needs no scene: nil, NaN, infinity, the range, and the shape of a polygon. Every edit calls
// it; call it yourself to check a description early.
bool property_check(const Property *property, Value value, Problem *problem);
// Calls property_check on each setting, and checks that no required property is missing.
bool settings_check(PropertyTable table, Settings settings, Problem *problem);
