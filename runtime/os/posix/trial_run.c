#include "trial_run.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// These belong to the child.
static int report_pipe;
static double seconds_used;

static _Noreturn void report_survival(void) { _exit(write(report_pipe, "", 1) != 1); }

// A lock that another thread held at the fork is never released in the child. That says nothing about the input.
static void give_up_if_blocked(int signal_number) {
  (void)signal_number;
  struct timespec used;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  double before = seconds_used;
  seconds_used = (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
  if (seconds_used - before < 1e-3) report_survival();
  alarm(1);
}

static _Noreturn void run_in_child(void (*run)(void *context), void *context, int seconds, int report) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  setrlimit(RLIMIT_CPU, &(struct rlimit){(rlim_t)seconds, (rlim_t)seconds});
  int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  report_pipe = report;
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up_if_blocked, .sa_flags = SA_RESTART}, NULL);
  alarm(1);
  run(context);
  report_survival();
}

// The child reports through a pipe, since its exit status is lost if whoever started us ignores SIGCHLD.
bool trial_run_survives(void (*run)(void *context), void *context, int seconds) {
  int ends[2];
  if (!FORK_IS_SAFE || pipe(ends) != 0) return true;
  pid_t child = fork();
  if (child == 0) run_in_child(run, context, seconds, ends[1]);
  close(ends[1]);
  ssize_t count = 1;
  char byte;
  while (child > 0 && (count = read(ends[0], &byte, 1)) < 0 && errno == EINTR) continue;
  close(ends[0]);
  while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
  return count == 1;
}
