#include "session/keyframes.h"

#include "clock.h"

// Keyframes are spaced so that they add a thirtieth to the time that the ticks take. Where that would make a gap longer
// than LONG_GAP_MS, they may add up to a tenth.
#define WORK_PER_COST 30.0
#define LEAST_WORK_PER_COST 10.0
#define LONG_GAP_MS 150.0
// Sparse ones are this many times as far apart.
#define SPARSE_FACTOR 4.0
// The estimate of a keyframe's cost grows by at most this factor at a time.
#define COST_GROWTH 1.2
// A gap is the time it takes to simulate from one keyframe to the next. A seek this short is not noticeable.
#define MIN_GAP_MS 8.0
// A keyframe is smaller just after Lua's garbage collection, so a gap may grow by this factor in waiting for one.
#define GC_WAIT_FACTOR 1.3
// Thinning makes no gap wider than this while it could make a narrower one elsewhere.
#define EVEN_GAP_MS 30.0
// Thinning never makes a gap wider than this. The oldest keyframe is dropped instead.
#define MAX_GAP_MS 250.0
// Preparing a keyframe's memory makes a step up to about a fifth longer. So one can be taken as soon as a scene has
// loaded.
enum { MIN_BYTES_PREPARED = 1 << 20, BYTES_PREPARED_PER_MS = 256 << 10, NONE = -1 };

void keyframes_free(Keyframes *keyframes) {
  array_each (keyframe, keyframes->kept) game_snapshot_destroy(keyframe->snapshot);
  array_free(HEAP, keyframes->kept);
  game_snapshot_destroy(keyframes->spare);
}

static size_t bytes_in_use(const Keyframes *keyframes) {
  return keyframes->kept_bytes + snapshot_series_bytes(&keyframes->series);
}

size_t keyframes_bytes(const Keyframes *keyframes) {
  return bytes_in_use(keyframes) + (keyframes->spare ? game_snapshot_bytes(keyframes->spare) : 0);
}

static int count_up_to(const Keyframes *keyframes, int position) {
  int low = 0, high = keyframes->kept.count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (keyframes->kept.items[middle].point.position <= position) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

const Keyframe *keyframes_find(const Keyframes *keyframes, int position) {
  int count = count_up_to(keyframes, position);
  return count > 0 ? &keyframes->kept.items[count - 1] : NULL;
}

static void drop(Keyframes *keyframes, int index) {
  Keyframe *keyframe = &keyframes->kept.items[index];
  keyframes->kept_bytes -= game_snapshot_bytes(keyframe->snapshot);
  if (keyframes->spare) {
    game_snapshot_destroy(keyframe->snapshot);
  } else {
    game_snapshot_forget(keyframe->snapshot);
    keyframes->spare = keyframe->snapshot;
  }
  memmove(keyframe, keyframe + 1, (size_t)(--keyframes->kept.count - index) * sizeof *keyframe);
}

void keyframes_drop_after(Keyframes *keyframes, int position) {
  while (keyframes->kept.count > 0 && array_last(keyframes->kept).point.position > position)
    drop(keyframes, keyframes->kept.count - 1);
}

static double gap_ms(const Keyframes *keyframes) {
  double gap = MAX(MIN_GAP_MS, WORK_PER_COST * keyframes->usual_ms);
  if (keyframes->are_sparse) return gap * SPARSE_FACTOR;
  return MIN(gap, MAX(LONG_GAP_MS, LEAST_WORK_PER_COST * keyframes->usual_ms));
}

// Chooses the keyframe whose loss leaves the smallest gap for its distance from `point`. Gaps then grow as the square
// root of that distance.
static int cheapest_to_drop(const Keyframes *keyframes, JournalPoint point) {
  const Keyframe *kept = keyframes->kept.items;
  int best = NONE;
  double best_loss = INFINITY;
  for (int i = 1; i < keyframes->kept.count; i++) {
    double next_ms =
        i + 1 < keyframes->kept.count ? kept[i + 1].point.work_ms : MAX(point.work_ms, kept[i].point.work_ms);
    double gap = next_ms - kept[i - 1].point.work_ms;
    double loss =
        gap < EVEN_GAP_MS ? gap - EVEN_GAP_MS : gap / sqrt(MIN_GAP_MS + fabs(point.work_ms - kept[i].point.work_ms));
    if (kept[i].essential || gap > MAX_GAP_MS || loss >= best_loss) continue;
    best = i;
    best_loss = loss;
  }
  return best;
}

static bool can_lose_oldest(const Keyframes *keyframes, JournalPoint point, int needed_from) {
  if (keyframes->kept.count == 0 || keyframes->kept.items[0].point.position > point.position) return false;
  return point.position <= needed_from || count_up_to(keyframes, needed_from) > 1;
}

static bool make_room(Keyframes *keyframes, const Game *game, JournalPoint point, int needed_from) {
  if (game_snapshot_bytes_needed(game, NULL) > keyframes->budget) return false;
  while (bytes_in_use(keyframes) + game_snapshot_bytes_needed(game, keyframes->spare) > keyframes->budget) {
    int index = cheapest_to_drop(keyframes, point);
    if (index == NONE && can_lose_oldest(keyframes, point, needed_from)) index = 0;
    if (index == NONE) return false;
    drop(keyframes, index);
  }
  if (!keyframes->spare) keyframes->spare = game_snapshot_create(&keyframes->series);
  return true;
}

static void keep_spare(Keyframes *keyframes, JournalPoint point, bool essential) {
  int index = count_up_to(keyframes, point.position), later = keyframes->kept.count - index;
  array_resize(HEAP, keyframes->kept, keyframes->kept.count + 1);
  Keyframe *keyframe = &keyframes->kept.items[index];
  memmove(keyframe + 1, keyframe, (size_t)later * sizeof *keyframe);
  *keyframe = (Keyframe){point, keyframes->spare, essential};
  keyframes->kept_bytes += game_snapshot_bytes(keyframes->spare);
  keyframes->spare = NULL;
}

static bool is_wanted(const Keyframes *keyframes, JournalPoint point, KeyframePriority priority, bool just_collected) {
  int index = count_up_to(keyframes, point.position);
  if (index == 0) return true;
  JournalPoint before = keyframes->kept.items[index - 1].point;
  if (before.position == point.position) return false;
  if (priority != KEYFRAME_IF_DUE) return true;
  double next_ms = index < keyframes->kept.count ? keyframes->kept.items[index].point.work_ms : INFINITY;
  return MIN(point.work_ms - before.work_ms, 2 * (next_ms - point.work_ms)) >=
         gap_ms(keyframes) * (just_collected ? 1 : GC_WAIT_FACTOR);
}

static void count_cost(Keyframes *keyframes, double preparing_ms, double taking_ms, bool taken) {
  double ms = preparing_ms + taking_ms;
  keyframes->total_ms += ms;
  keyframes->worst_ms = MAX(keyframes->worst_ms, ms);
  keyframes->preparing_ms += ms;
  if (!taken) return;
  // Limit the estimate's growth, so that one unusually slow keyframe does not cause a wide gap after it.
  // The first one has far more memory to prepare than the others, so its preparation does not count.
  double most_ms = keyframes->usual_ms > 0 ? COST_GROWTH * keyframes->usual_ms : taking_ms;
  keyframes->usual_ms = MIN(keyframes->preparing_ms, most_ms);
  keyframes->preparing_ms = 0;
}

// A tick takes a different time each time it is simulated, so interpolate the work between the two nearest keyframes.
static double settled_work_ms(const Keyframes *keyframes, JournalPoint point) {
  int index = count_up_to(keyframes, point.position);
  if (index == 0 || index == keyframes->kept.count) return point.work_ms;
  JournalPoint before = keyframes->kept.items[index - 1].point, after = keyframes->kept.items[index].point;
  double share = (double)(point.position - before.position) / (after.position - before.position);
  return before.work_ms + share * (after.work_ms - before.work_ms);
}

void keyframes_take(Keyframes *keyframes, const Game *game, JournalPoint point, KeyframePriority priority,
                    int needed_from) {
  point.work_ms = settled_work_ms(keyframes, point);
  bool just_collected = game_script_bytes(game) < keyframes->script_bytes;
  keyframes->script_bytes = game_script_bytes(game);
  double step_ms = CLAMP(point.work_ms - keyframes->work_ms, 0, 1000);
  keyframes->work_ms = point.work_ms;
  if (!is_wanted(keyframes, point, priority, just_collected)) return;
  bool essential = priority == KEYFRAME_ESSENTIAL, taken = false;
  if (make_room(keyframes, game, point, essential ? point.position : needed_from)) {
    double start_ms = clock_thread_ms();
    size_t bytes = MAX(MIN_BYTES_PREPARED, (size_t)(step_ms * BYTES_PREPARED_PER_MS));
    bool ready = priority != KEYFRAME_IF_DUE || game_snapshot_prepare(game, keyframes->spare, bytes);
    double ready_ms = clock_thread_ms();
    taken = ready && game_snapshot_take(game, keyframes->spare);
    // Before the first load there is no scene, so that keyframe says nothing about the cost of the others.
    if (point.position > 0) count_cost(keyframes, ready_ms - start_ms, clock_thread_ms() - ready_ms, taken);
  }
  if (taken) {
    keep_spare(keyframes, point, essential);
  } else if (essential) {
    keyframes_drop_after(keyframes, NONE);
  }
}
