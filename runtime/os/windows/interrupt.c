#include "interrupt.h"

#include <stdatomic.h>

#include "system.h"

// The program has this long to acknowledge an interrupt, and then this long to finish.
enum { MS_TO_ACKNOWLEDGE = 2000, MS_TO_FINISH = 10000 };

static atomic_bool is_requested, is_acknowledged;

void interrupt_pass_on(void) {
  if (is_requested) TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

void interrupt_and_wait(void) {
  if (!atomic_exchange(&is_requested, true)) {
    Sleep(MS_TO_ACKNOWLEDGE);
    if (is_acknowledged) Sleep(MS_TO_FINISH);
  }
  interrupt_pass_on();
}

// Windows calls it on a thread of its own.
static BOOL WINAPI on_control_event(DWORD event) {
  (void)event;
  interrupt_and_wait();
  return TRUE;
}

void interrupt_install(void) { SetConsoleCtrlHandler(on_control_event, TRUE); }
bool interrupt_requested(void) { return is_requested; }
void interrupt_acknowledge(void) { is_acknowledged = is_requested; }
