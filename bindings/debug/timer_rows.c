#include "timer_rows.h"

#include <stdio.h>

#include "heap.h"
#include "model/instances.h"
#include "model/timers.h"

enum { MAX_TIMERS = 50 };

// Such as "position, rotation: 0.25 s, unscaled", with the time that is left.
static char *describe(lua_State *L, const Timer *timer) {
  double due = timer->kind == TIMER_TWEEN ? timer->ends_at : timer->since + timer->interval;
  char state[32] = "waiting";
  if (!timer->awaited) snprintf(state, sizeof state, "%.2f s", MAX(due - timer_clock(L, timer).now, 0));
  lua_rawgeti(L, LUA_REGISTRYINDEX, timer->anchor);
  const char *label = lua_getiuservalue(L, -1, TIMER_LABEL) == LUA_TSTRING ? lua_tostring(L, -1) : "";
  char *text = heap_format("%.60s%s%s%s", label, label[0] ? ": " : "", state, timer->is_unscaled ? ", unscaled" : "");
  lua_pop(L, 2);
  return text;
}

void inspector_model_add_timers(InspectorModel *model, int heading, lua_State *L, int slot) {
  const Timer *timer = instance_at(L, slot)->timers;
  for (int count = 0; timer && count < MAX_TIMERS; timer = timer->next, count++) {
    char *label = heap_format(":%s #%lld", timer_kind_name(timer->kind), (long long)timer->sequence + 1);
    row_show_opaque(inspector_model_add(model, heading, label, false), describe(L, timer));
  }
  if (timer)
    row_show_opaque(inspector_model_add(model, heading, heap_format(":..."), false),
                    heap_format("older timers are not listed"));
}
