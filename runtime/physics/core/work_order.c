#include "core/work_order.h"

typedef struct OrderRun {
  const WorkOrder *order;
  int offset, length;
  ListedWork *work;
  void *context;
} OrderRun;

// Items are numbered from the largest island's first, wrapping round. Those past the order's end were appended since.
static void run_blocks(void *context, int begin, int end, int thread) {
  const OrderRun *run = context;
  const int *ordered = run->order->positions.items;
  int known = run->order->positions.count, first = run->order->first, length = run->length;
  for (begin += run->offset, end += run->offset; begin < end;) {
    int positions[WORK_ORDER_BLOCK], count = 0, last = MIN(end, begin + WORK_ORDER_BLOCK);
    for (; begin < MIN(last, known); begin++) {
      positions[count] = ordered[begin + first - (begin + first < known ? 0 : known)];
      count += positions[count] < length;
    }
    for (; begin < last; begin++) positions[count++] = begin;
    if (count > 0) run->work(run->context, positions, count, thread);
  }
}

// The largest island gets a loop of its own, whose even shares then match its subtrees.
void work_order_run(const WorkOrder *order, Workers *workers, int count, ListedWork *work, void *context) {
  int grain = count < 16 * WORK_ORDER_BLOCK ? WORK_ORDER_BLOCK / 2 : WORK_ORDER_BLOCK;
  workers_run(workers, order->count, grain, run_blocks, &(OrderRun){order, 0, count, work, context});
  workers_run(workers, MAX(count, order->positions.count) - order->count, grain, run_blocks,
              &(OrderRun){order, order->count, count, work, context});
}
