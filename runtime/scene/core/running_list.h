// A list of the running components of one family, for the hooks that visit them all.
#pragma once

#include "state.h"

// The start of the struct of a component that is kept in such a list.
typedef struct ListedComponent {
  Component base;
  bool is_listed;
  LINK(struct ListedComponent) link;
} ListedComponent;

// They are in the order in which they started to run.
typedef LIST(ListedComponent) RunningList;

// Call it from the type's sync hook. Returns whether the component has just started or stopped.
static inline bool running_list_sync(RunningList *list, Component *component) {
  ListedComponent *listed = (ListedComponent *)component;
  if (listed->is_listed == component->running) return false;
  component->running ? list_append(*list, listed, link) : list_remove(*list, listed, link);
  listed->is_listed = component->running;
  return true;
}
