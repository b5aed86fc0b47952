// Each index is a treap: a binary search tree, ordered by the text and then by the serial, that is also a heap of
// pseudo-random priorities, which keeps its expected depth logarithmic. The nodes are the objects themselves, so an
// index allocates nothing. A link is an object's position in the id table plus one, or 0, which is half the size of a
// pointer. A node also links to its parent, so that removing it reads only a few others, however many there are.
#include "object_index.h"

#include "hash.h"

enum { LEFT, RIGHT };

static int link_to(const Object *object) { return object->id.index + 1; }
static Object *node_at(const Scene *scene, int link) { return scene->object_ids.slots.items[link - 1].item; }
static uint64_t priority(const Object *object) { return hash_u64(0, (uint64_t)object->serial); }

static const char *text_of(const Object *object, ObjectIndex index) {
  return index == OBJECTS_BY_NAME ? object->name : object->tag;
}

// The side of `node` on which `object` belongs. Strings are interned, so equal ones have the same address.
static int side_of(const Object *node, const Object *object, ObjectIndex index) {
  const char *text = text_of(object, index), *node_text = text_of(node, index);
  bool is_after = text == node_text ? object->serial > node->serial : strcmp(text, node_text) > 0;
  return is_after ? RIGHT : LEFT;
}

// A link of the tree, and the node that holds it.
typedef struct Place {
  int *link;
  int parent;
} Place;

static Place child_place(Object *node, ObjectIndex index, int side) {
  return (Place){&node->index_children[index][side], link_to(node)};
}

static void attach(const Scene *scene, ObjectIndex index, Place place, int link) {
  *place.link = link;
  if (link) node_at(scene, link)->index_parents[index] = place.parent;
}

// It goes above the first node with a lower priority, whose subtree is split into its two children.
void object_index_insert(Scene *scene, ObjectIndex index, Object *object) {
  if (!text_of(object, index)) return;
  uint64_t own_priority = priority(object);
  Place place = {&scene->index_roots[index], 0};
  while (*place.link && priority(node_at(scene, *place.link)) > own_priority) {
    Object *node = node_at(scene, *place.link);
    place = child_place(node, index, side_of(node, object, index));
  }
  Place ends[2] = {child_place(object, index, LEFT), child_place(object, index, RIGHT)};
  for (int rest = *place.link; rest;) {
    Object *node = node_at(scene, rest);
    int side = side_of(object, node, index);
    attach(scene, index, ends[side], rest);
    ends[side] = child_place(node, index, !side);
    rest = *ends[side].link;
  }
  *ends[LEFT].link = *ends[RIGHT].link = 0;
  attach(scene, index, place, link_to(object));
}

// The object's two children are merged into its place. No two priorities are equal, because hash_u64 is one to one.
void object_index_remove(Scene *scene, ObjectIndex index, Object *object) {
  if (!text_of(object, index)) return;
  Place place = {&scene->index_roots[index], 0};
  if (object->index_parents[index]) {
    Object *parent = node_at(scene, object->index_parents[index]);
    place = child_place(parent, index, parent->index_children[index][LEFT] == link_to(object) ? LEFT : RIGHT);
  }
  int *children = object->index_children[index];
  while (children[LEFT] && children[RIGHT]) {
    int side = priority(node_at(scene, children[LEFT])) > priority(node_at(scene, children[RIGHT])) ? LEFT : RIGHT;
    attach(scene, index, place, children[side]);
    place = child_place(node_at(scene, children[side]), index, !side);
    children[side] = *place.link;
  }
  attach(scene, index, place, children[LEFT] ? children[LEFT] : children[RIGHT]);
  children[LEFT] = children[RIGHT] = 0;
}

ObjectSearch object_index_search(const Scene *scene, ObjectIndex index, const char *text, size_t length) {
  return (ObjectSearch){.scene = scene, .index = index, .text = text, .length = length};
}

// Positive if the node's text sorts after the one that is searched for, and 0 if they are equal.
static int compare_text(const ObjectSearch *search, const Object *node) {
  const char *text = text_of(node, search->index);
  if (text == search->text && text[search->length] == '\0') return 0;
  int order = strncmp(text, search->text, search->length);
  return order != 0 ? order : text[search->length] != '\0';
}

// Goes down to the next result in a subtree, and stacks the results on the way. If the stack is full, the later results
// are dropped from it, and will be found again from the root.
static void descend(ObjectSearch *search, int link) {
  while (link) {
    const Object *node = node_at(search->scene, link);
    int order = compare_text(search, node);
    bool is_result = order == 0 && node->serial > search->last_serial;
    if (is_result) {
      if (search->stack_count == OBJECT_SEARCH_STACK) search->stack_count = 0;
      search->stack[search->stack_count++] = node;
    }
    link = node->index_children[search->index][is_result || order > 0 ? LEFT : RIGHT];
  }
}

const Object *object_index_next(ObjectSearch *search) {
  if (search->stack_count == 0) descend(search, search->scene->index_roots[search->index]);
  if (search->stack_count == 0) return NULL;
  const Object *found = search->stack[--search->stack_count];
  search->last_serial = found->serial;
  search->text = text_of(found, search->index); // the interned copy, which compares equal by its address
  descend(search, found->index_children[search->index][RIGHT]);
  return found;
}

ObjectSearch objects_with_tag(const Scene *scene, const char *tag) {
  return object_index_search(scene, OBJECTS_BY_TAG, tag, strlen(tag));
}

ObjectId object_search_next(ObjectSearch *search) {
  const Object *found = object_index_next(search);
  return found ? found->id : NO_OBJECT;
}
