#include "unknown_keys.h"

#include <stdio.h>

#include "colliders3.h"

enum { MAX_OWNERS_NAMED = 3 };

// Names from Unity, LÖVE and Box2D, and ours for the same thing.
static const struct {
  const char *theirs, *ours;
} aliases[] = {
    {"activeSelf", "active"},
    {"angle", "rotation"},
    {"angularDrag", "angularDamping"},
    {"bodyType", "type"},
    {"bounce", "restitution"},
    {"bounciness", "restitution"},
    {"collisionDetectionMode", "collisionDetection"},
    {"connectedBody", "connected"},
    {"constraints", "freezeRotation"},
    {"dampingRatio", "damping"},
    {"deltaTime", "dt"},
    {"distance", "length"},
    {"drag", "linearDamping"},
    {"elasticity", "restitution"},
    {"eulerAngles", "rotation"},
    {"fixedDeltaTime", "dt"},
    {"fixedRotation", "freezeRotation"},
    {"height", "size"},
    {"isKinematic", "type"},
    {"isSensor", "isTrigger"},
    {"linearDrag", "linearDamping"},
    {"linearVelocity", "velocity"},
    {"localPosition", "position"},
    {"localRotation", "rotation"},
    {"localScale", "scale"},
    {"orthographicSize", "height"},
    {"sensor", "isTrigger"},
    {"sharedMaterial", "friction"},
    {"simulated", "enabled"},
    {"sleepMode", "canSleep"},
    {"sortingOrder", "order"},
    {"sprite", "image"},
    {"time", "now"},
    {"transform", "position"},
    {"useGravity", "gravityScale"},
    {"width", "size"},
    {"worldCenterOfMass", "centerOfMass"},
};

static const char *our_name_for(const char *name) {
  for (size_t i = 0; i < COUNT_OF(aliases); i++)
    if (strcmp(aliases[i].theirs, name) == 0) return aliases[i].ours;
  return NULL;
}

static bool has(const ComponentType *type, const char *key) { return property_find(type->properties, key) != NULL; }
static bool object_has(bool is_3d, const char *key) {
  return property_find(object_kind_properties(is_3d), key) != NULL;
}

// Whether every type that can be made from this base type has the key.
static bool all_have(const ComponentType *base, const char *key) {
  for (const ComponentType *const *type = builtin_types(); *type; type++)
    if ((*type)->base_type == base && !has(*type, key)) return false;
  return true;
}

static bool is_base(const ComponentType *base) {
  for (const ComponentType *const *type = builtin_types(); *type; type++)
    if ((*type)->base_type == base) return true;
  return false;
}

// Nearly every game uses these, so they are named first.
static bool is_common(const ComponentType *type) {
  return type_is_rigidbody(type) || type == &collider_base_type || type == &collider3_base_type ||
         type_is_collider(type);
}

typedef struct OwnerList {
  char text[200];
} OwnerList;

// Lists the types that have the key, as "A, B or C". A base type is named in place of its subtypes if they all have it.
// For a singleton such as Time, only other singletons are listed.
static OwnerList list_owners(const ComponentType *asking, bool is_3d, const char *key) {
  const char *names[MAX_OWNERS_NAMED];
  bool only_singletons = asking && asking->singleton_name;
  int count = 0;
  if (!only_singletons && object_has(is_3d, key))
    return is_3d ? (OwnerList){"GameObject3D"} : (OwnerList){"GameObject"};
  for (int pass = 0; pass < 2; pass++) {
    for (const ComponentType *const *type = builtin_types(); *type && count < MAX_OWNERS_NAMED; type++) {
      if (is_common(*type) != (pass == 0) || !component_type_fits(*type, is_3d, &(Problem){0})) continue;
      bool is_owner = is_base(*type) ? all_have(*type, key)
                                     : has(*type, key) && !((*type)->base_type && all_have((*type)->base_type, key));
      if (is_owner && (!only_singletons || (*type)->singleton_name)) names[count++] = (*type)->name;
    }
  }
  OwnerList list = {""};
  for (int i = 0; i < count; i++) {
    size_t length = strlen(list.text);
    snprintf(list.text + length, sizeof list.text - length, "%s%s", alternative_separator(i, i + 1 == count), names[i]);
  }
  return list;
}

void unknown_property_error(lua_State *L, const ComponentType *type, bool is_3d, const char *owner, const char *kind,
                            const Suggestion *suggestion) {
  const char *given = suggestion->given, *alias = our_name_for(given);
  if (type) is_3d = type->space == SPACE_3D;
  if (alias && (type ? has(type, alias) : object_has(is_3d, alias)))
    unknown_name_error(L, owner, kind, &(Suggestion){given, alias, 0});
  const char *key = alias ? alias : given;
  OwnerList owners = list_owners(type, is_3d, key);
  if (!owners.text[0] || (suggestion->nearest && suggestion->distance <= 1))
    unknown_name_error(L, owner, kind, suggestion);
  if (alias)
    vm_error(L, "%s: unknown %s '%s' (did you mean '%s', which belongs on %s?)", owner, kind, given, key, owners.text);
  vm_error(L, "%s: unknown %s '%s' (it belongs on %s)", owner, kind, given, owners.text);
}
