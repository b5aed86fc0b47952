#include <stdlib.h>
#include <unistd.h>

#include "session/recording/recorder.h"
#include "session/recording/replay.h"
#include "session/session.h"
#include "unit.h"

#define SCENE                                                                                                          \
  "local S = System { sum = 0, step = 1 }\n"                                                                           \
  "function S:fixedUpdate()\n"                                                                                         \
  "  self.sum = self.sum + self.step + Input.mouse.x + #(Files.read('save') or '')\n"                                  \
  "  if Time.tick % 50 == 0 then Files.append('save', 'x') end\n"                                                      \
  "  if Time.tick > 100 then self.sum = self.sum + require('late').amount end\n"                                       \
  "  while hungry do self[#self + 1] = ('x'):rep(1000) end\n"                                                          \
  "end\n"                                                                                                              \
  "return Scene { S {} }\n"

enum { HISTORY_BYTES = 64 << 20 };

static void write_file(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  fputs(text, file);
  fclose(file);
}

static void play_ticks(Session *session, int count, double mouse_x) {
  session->input.mouse.x = mouse_x;
  for (int i = 0; i < count; i++) session_tick(session);
}

static void assert_replays(const char *path, GameOptions options, uint64_t hash, int ticks) {
  Replay replay;
  assert_true(replay_open(&replay, path, NULL));
  Session session;
  SessionOptions settings = {recording_options(&replay.recording, options), INT64_MAX, 0,
                             .journal = replay.recording.journal};
  assert_true(session_open(&session, &replay.project, settings));
  while (session_can_tick(&session)) session_tick(&session);
  assert_int_equal(session.stats.ticks, ticks);
  assert_int_equal(game_hash(session.game), hash);
  assert_true(verifier_agrees(&replay.verifier));
  assert_false(replay.recording.cut_short);
  session_close(&session);
  replay_close(&replay);
}

static void rewind_twice_and_run_out_of_memory(Session *session) {
  play_ticks(session, 130, 1);
  timeline_seek(session->timeline, 70);
  write_file("late.lua", "return { amount = 2 }");
  play_ticks(session, 80, 2);
  timeline_mark_range(session->timeline, 40, 140);
  write_file("late.lua", "return { amount = 3 }");
  session->save_waiting = true;
  assert_true(session_apply_saves(session, 0));
  timeline_clear_range(session->timeline);
  play_ticks(session, 10, 3);
  session_queue_edit(session, &(GameEdit){.kind = EDIT_CONSOLE, .text = "hungry = true"}, (EditReply){0});
  session_apply_edits(session);
  play_ticks(session, 1, 3);
  assert_non_null(strstr(game_error(session->game)->message, "memory"));
}

TEST(a_run_with_rewinds_and_an_error_replays_whether_recorded_or_saved_afterwards) {
  char folder[] = "/tmp/perigee-recorder-XXXXXX";
  assert_int_equal(chdir(mkdtemp(folder)), 0);
  write_file("main.lua", SCENE);
  write_file("late.lua", "return { amount = 1 }");
  write_file("perigee-1.rec", "taken");
  GameOptions options = game_defaults();
  options.script_memory = 8 << 20;
  Journal *journal = journal_create("main.lua");
  Recorder recorder;
  recorder_open(&recorder, "run.rec", &options, journal);
  Session session;
  Project project = {.folder = folder, .scene = journal->scene};
  assert_true(
      session_open(&session, &project, (SessionOptions){options, INT64_MAX, HISTORY_BYTES, .journal = journal}));

  rewind_twice_and_run_out_of_memory(&session);
  session_add_checkpoint(&session);
  uint64_t hash = game_hash(session.game);
  char *outcome = recording_save_new(journal, &options);
  assert_string_equal(outcome, "saved a recording of 151 ticks as perigee-2.rec");
  free(outcome);
  session_close(&session);
  assert_true(recorder_close(&recorder));
  journal_destroy(journal);

  assert_replays("run.rec", options, hash, 151);
  assert_replays("perigee-2.rec", options, hash, 151);
  const char *files[] = {"main.lua", "late.lua", "save", "run.rec", "perigee-1.rec", "perigee-2.rec"};
  for (size_t i = 0; i < COUNT_OF(files); i++) assert_int_equal(remove(files[i]), 0);
  assert_int_equal(rmdir(folder), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_run_with_rewinds_and_an_error_replays_whether_recorded_or_saved_afterwards),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
