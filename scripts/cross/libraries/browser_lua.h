// What Lua needs in a browser, where there are no signals and addresses have only 32 bits. runtime/os/web defines
// these.
#pragma once

extern int cpu_timer_countdown;
void cpu_timer_poll(void);
unsigned address_space_offset(const void *address);

// It goes wherever a script can repeat something without end. It has the effects of the watchdog's signal.
#define POLL_TIMER() (__builtin_expect(--cpu_timer_countdown < 0, 0) ? cpu_timer_poll() : (void)0)
