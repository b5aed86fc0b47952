// How components plug into a scene. The core calls these hooks, and knows nothing else about any type or family.
#pragma once

#include "scene_core.h"

typedef struct Object Object;
typedef struct Component Component;
typedef struct Presenter Presenter;
typedef struct Presenter3 Presenter3;
typedef struct Reflection Reflection;

typedef enum StepOutcome { STEP_DONE, STEP_UNDONE, STEP_OUT_OF_MEMORY } StepOutcome;

// What one type of component does beyond storing its properties. Any function may be NULL. A check returns NULL to
// accept, or the reason why it refuses.
struct ComponentHooks {
  size_t size; // of the type's struct, which begins with a Component
  // Checks the component's fields, when it is added and after each edit.
  const char *(*check)(const Scene *scene, const Component *component);
  // Checks the limits that depend on its object's transform. It also runs whenever that transform changes.
  const char *(*check_fit)(const Component *component);
  // Brings the simulation up to date after the component was added, moved, scaled, started, stopped or destroyed.
  void (*sync)(Scene *scene, Component *component);
  // For a type that other components depend on. It replaces the call to component_sync when the component itself is
  // added, enabled, disabled or destroyed, and must sync both the component and those that depend on it.
  void (*sync_with_dependents)(Scene *scene, Component *component);
  // Runs once everything that was described together with the component has been created.
  void (*finish)(Scene *scene, Component *component);
  // Runs after a live edit of any of its properties.
  void (*edited)(Scene *scene, Component *component);
  // Runs after any asset was reloaded, whether or not the component uses it.
  void (*asset_changed)(Scene *scene, Component *component, const Asset *asset);
  // Mirrors what its object's scale and PROPERTY_HANDED do not, after its object has been mirrored.
  void (*mirror)(Scene *scene, Component *component, const Reflection *reflection);
  // Makes the type a renderer: adds the commands that show a running component. Renderers draw in creation order.
  void (*draw)(const Scene *scene, Presenter *presenter, DrawList *list, const Component *component);
  // The same as `draw`, on a 3D object. See 3d/presenter/presenter3.h and point_drawing.h.
  void (*draw3)(const Scene *scene, Presenter3 *presenter, DrawList *list, const Component *component);
  bool replaces_default3; // while a 3D object has one of these, the families' draw_default3 hooks do not run
  // For culling. Both give a distance from the object's origin, in the world, that nothing of the component exceeds.
  // The first is for a renderer, which is never culled without it. The second is for a collider, and gives infinity
  // unless the broad phase has it. When either changes, the type must call renderer_index_invalidate.
  double (*draw_reach)(const Component *component);
  double (*collider_reach)(const Component *component);
  // The sorting order for what scripts draw on the same object. The object's first component with this hook decides.
  int (*script_draw_order)(const Component *component);
  // Whether a destroyed component must stay readable beyond the end of this tick.
  bool (*is_retained)(const Component *component);
  // Frees what the component owns beyond its properties.
  void (*release)(Scene *scene, Component *component);
};

// A family is a group of component types, together with the state and the work that they share. Any member may be
// zero. Each hook is called for all families in the order of their list, except where it says otherwise.
typedef struct ComponentFamily {
  const ComponentType *const *types; // those that scripts can name; write it with FAMILY_TYPES
  size_t state_size;                 // each scene keeps this many bytes for the family in its arena, at first all zero

  // The scene's life. `create` runs before the singletons are made, and the other two after every object is released.
  void (*create)(Scene *scene);
  void (*clear)(Scene *scene);   // another scene is about to be loaded
  void (*destroy)(Scene *scene); // frees what the state points to

  // A script on the object has begun to listen to these REPORT_ flags.
  void (*listen)(Scene *scene, Object *object, int reports);

  // The physics step, which follows fixedUpdate and is skipped while the game is paused. None of these calls a script.
  // All three run for the 2D world, and then for the 3D one, so a retry's scripts never find the other half stepped.
  bool steps_in_3d;
  void (*before_step)(Scene *scene, double dt);
  StepOutcome (*step)(Scene *scene, PhysicsStepper *stepper, double dt);
  void (*after_step)(Scene *scene); // in reverse order, so that it nests with before_step

  // These call scripts, which may edit the scene in any way.
  void (*prepare_retry)(Scene *scene, const ScriptHost *host); // after a step that was undone, and is taken again
  void (*report_step)(Scene *scene, const ScriptHost *host);   // once after each step
  // Delivers queued events until none is left. It runs after report_step, and around each component_destroyed.
  void (*deliver_events)(Scene *scene, const ScriptHost *host);
  // Runs late in the tick for each destroyed component, of any family.
  void (*component_destroyed)(Scene *scene, const ScriptHost *host, Component *component);

  // These run in every tick, even while it is paused: before lateUpdate, and again before scripts draw.
  void (*before_late_update)(Scene *scene, const Input *input);
  void (*before_draw)(Scene *scene, const Input *input);
  // These three only read the scene, and run only for ticks that are shown. The renderers draw after the first, or if
  // the scene has none, the second runs in their place.
  void (*draw_behind)(const Scene *scene, Presenter *presenter, DrawList *list);
  void (*draw_default)(const Scene *scene, Presenter *presenter, DrawList *list);
  void (*draw)(const Scene *scene, Presenter *presenter, DrawList *list);
  void (*draw_default3)(const Scene *scene, Presenter3 *presenter, DrawList *list); // the second, for the 3D world

  // Adds the state that decides future ticks to a running hash.
  uint64_t (*hash)(const Scene *scene, uint64_t hash);
  // For tests. Returns NULL, or a description of the first invariant that does not hold.
  const char *(*validate)(Scene *scene);
} ComponentFamily;

#define FAMILY_TYPES(...) ((const ComponentType *const[]){__VA_ARGS__, NULL})

// What a scene's objects are beyond the hierarchy: this is where a 2D or a 3D transform is added to them.
typedef struct ObjectType {
  size_t size; // of its struct, which begins with an Object
  const PropertyTable *properties;
  // Prepares an object whose properties and parent are set, or the root, which is 2D and has no parent. Returns NULL,
  // or the reason why the object cannot be created.
  const char *(*start)(Scene *scene, Object *object);
  // Moves a subtree under another parent, which is not within it. Returns NULL, or the reason why it refuses.
  const char *(*reparent)(Scene *scene, Object *top, Object *parent);
  // Both must call object_inherit on every object of the subtree, and component_sync on all their components.
  void (*active_changed)(Scene *scene, Object *top);
  void (*destroyed)(Scene *scene, Object *top);
  void (*release)(Scene *scene, Object *object);                     // may be NULL
  const char *(*validate)(const Scene *scene, const Object *object); // as in ComponentFamily
} ObjectType;

// `families` ends with NULL, and must outlive the scene.
Scene *scene_create_from(Arena *arena, const ObjectType *type_2d, const ObjectType *type_3d,
                         const ComponentFamily *const *families);
