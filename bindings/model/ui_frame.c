#include "ui_frame.h"

#include "vm/errors.h"

void ui_frame_finish(lua_State *L, UiFrame *frame) {
  if (!frame->is_pending) return;
  frame->is_pending = false;
  frame->is_finishing = frame->canvas->is_open = true;
  draw_list_begin_ui(&frame->canvas->draw_list);
  registry_push(L, frame->finish);
  registry_push(L, frame->canvas->graphics);
  if (!vm_pcall(L, 1, 0)) vm_report_error(L, NULL);
  frame->is_finishing = frame->canvas->is_open = false;
}
