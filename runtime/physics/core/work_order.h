// An order in which to go through the awake bodies or contacts, so that each thread gets those that it also solves, and
// finds them in its own cache. It is only a hint: however outdated it is, every item of the list is visited once.
#pragma once

#include "array.h"
#include "workers.h"

// A zeroed one is the list's own order.
typedef struct WorkOrder {
  IntArray positions; // each position that the list had, once
  int first, count;   // the part of those that belongs to the largest island
} WorkOrder;

enum { WORK_ORDER_BLOCK = 512 };

// Does the items at up to WORK_ORDER_BLOCK positions.
typedef void ListedWork(void *context, const int *positions, int count, int thread);

// `count` is the length that the list has now.
void work_order_run(const WorkOrder *order, Workers *workers, int count, ListedWork *work, void *context);
