// Seeking, the budget, muting and resuming.
#include <unistd.h>

#include "hash.h"
#include "player.h"
#include "random.h"

#define SCENE_OF(parts) "return Scene { GameObject { name = 'hero', " parts " } }"

// State in every place that a script can keep it, each of which reaches `self` and so the hash.
#define BUSY                                                                                                           \
  "local Busy = Component { sum = 0 }\n"                                                                               \
  "local calls = 0\n"                                                                                                  \
  "function Busy:start()\n"                                                                                            \
  "  self:every(0.1, function() self.data = Files.read 'data.txt' end)\n"                                              \
  "  self:run(function() for n = 1, math.huge do wait(math.random() / 5) self.woken = n end end)\n"                    \
  "  self.next = coroutine.wrap(function() for n = 1, math.huge do coroutine.yield(n * n) end end)\n"                  \
  "end\n"                                                                                                              \
  "function Busy:fixedUpdate()\n"                                                                                      \
  "  calls = calls + 1\n"                                                                                              \
  "  self.sum = self.sum + %d * calls + self.next() + (Input.held 'space' and 1 or 0)\n"                               \
  "  if calls %% 25 == 0 then\n"                                                                                       \
  "    Scene.spawn(GameObject { position = { math.random(), 3 }, Rigidbody2D {}, CircleCollider2D {} })\n"             \
  "  end\n"                                                                                                            \
  "  if calls == 150 then self.late = require 'late' end\n"                                                            \
  "end\n"                                                                                                              \
  "function Busy:draw(g)\n"                                                                                            \
  "  g:circle(calls, 0, 1)\n"                                                                                          \
  "  g:image(self.late and 'late.png' or 'early.png', 0, 0, 1, 1)\n"                                                   \
  "end\n"                                                                                                              \
  "return Busy\n"

static void start_busy(Player *player) {
  player_write(player, "busy.lua", BUSY, 1);
  player_write(player, "late.lua", "return { value = 1 }");
  player_write(player, "data.txt", "first");
  player_write(player, "early.png", "early");
  player_write(player, "late.png", "late");
  player_write(player, "main.lua", SCENE_OF("BoxCollider2D { size = { 9, 1 } }, require 'busy' {}"));
  player_start(player);
}

// The state, the picture with its images, the code and the error.
static uint64_t look(Player *player) {
  Game *game = player->session.game;
  uint64_t hash = hash_double(game_hash(game), player->session.simulated_seconds);
  const DrawList *draw_list = game_draw_list(game);
  array_each (command, draw_list->world) {
    hash = hash_double(hash_double(hash, command->at.x), draw_list->frames.items[command->frame].current.position.y);
    if (command->kind != DRAW_IMAGE) continue;
    hash = hash_bytes(hash, command->part.asset->content.bytes, command->part.asset->content.size);
  }
  int length = 0;
  const char *line = game_source_line(game, "busy.lua", 10, &length);
  hash = hash_u64(hash_bytes(hash, line ? line : "", (size_t)length), (uint64_t)game_source_count(game));
  return game_error(game) ? hash_bytes(hash, game_error(game)->message, strlen(game_error(game)->message)) : hash;
}

static void meddle(Player *player, int choice, int number) {
  switch (choice) {
  case 0: player_write(player, "busy.lua", BUSY, number); break;
  case 1: player_write(player, "busy.lua", BUSY "!", number); break;
  case 2: player_write(player, number % 2 ? "early.png" : "late.png", "%d", number); break;
  case 3: player_write(player, "late.lua", "return { value = %d }", number); break;
  case 4: player_write(player, "data.txt", "%d", number); return;
  case 5: player_edit(player, (GameEdit){EDIT_CONSOLE, .text = "math.random()"}); return;
  case 6: player_edit(player, (GameEdit){EDIT_CONSOLE, .text = "math.random() error 'undone'"}); return;
  case 7:
    player_edit(player, (GameEdit){EDIT_SET, player_find(player, "hero"), 1, .field = "sum", .text = "7"});
    return;
  case 8: player_key(player, "space", number % 2); return;
  case 9: timeline_take_keyframe(player->timeline); return; // so that there are many, however fast the machine
  default: return;
  }
  player_save(player);
}

enum { TICKS = 400 };

static int pick(Random *random, int count) { return (int)random_up_to(random, (uint64_t)count - 1); }

static void play_and_meddle(Player *player, Random *random, uint64_t seen[TICKS + 1]) {
  for (int64_t tick = timeline_now(player->timeline); tick < TICKS;) {
    if (tick > 0) meddle(player, pick(random, 30), pick(random, 1000));
    player_play(player, 1);
    seen[++tick] = look(player);
    TimelineStats stats = timeline_stats(player->timeline);
    assert_in_range(stats.bytes, 0, player->options.history_bytes);
  }
}

static void seek_at_random(Player *player, Random *random, const uint64_t seen[TICKS + 1]) {
  int first = (int)timeline_first(player->timeline);
  for (int i = 0; i < 40; i++) {
    int tick = i == 0 ? first : first + pick(random, TICKS + 1 - first);
    timeline_seek(player->timeline, tick);
    assert_int_equal(timeline_now(player->timeline), tick);
    assert_int_equal(look(player), seen[tick]);
    assert_in_range(timeline_stats(player->timeline).bytes, 0, player->options.history_bytes);
  }
}

static void check_seeks(Player *player, uint64_t seed) {
  Random random = random_seeded(seed);
  uint64_t seen[TICKS + 1];
  start_busy(player);
  seen[0] = look(player);
  for (int round = 0; round < 3; round++) {
    play_and_meddle(player, &random, seen);
    seek_at_random(player, &random, seen);
    timeline_seek(player->timeline, 100 + pick(&random, 100));
    timeline_resume(player->timeline);
  }
}

PLAYER_TEST(every_seek_finds_the_game_as_it_was) {
  check_seeks(player, 1);
  assert_int_equal(timeline_first(player->timeline), 0);
}

PLAYER_TEST(a_small_budget_is_kept_and_seeks_stay_exact) {
  player->options.history_bytes = 2 << 20;
  check_seeks(player, 2);
  assert_in_range(timeline_stats(player->timeline).keyframes, 1, 8);
}

PLAYER_TEST(a_game_larger_than_the_budget_has_no_past) {
  player->options.history_bytes = 1000;
  start_busy(player);
  player_play(player, 10);
  timeline_seek(player->timeline, 2);
  assert_int_equal(timeline_first(player->timeline), 10);
  assert_int_equal(timeline_now(player->timeline), 10);
  assert_int_equal(timeline_stats(player->timeline).bytes, 0);
}

PLAYER_TEST(a_journal_of_several_lives_replays_and_can_be_scrubbed) {
  Journal *journal = player->options.journal = journal_create("main.lua");
  check_seeks(player, 3);
  player_play(player, 100);
  uint64_t end = look(player);
  int ticks = journal->ticks;
  session_close(&player->session);
  journal->files = FILES_SEALED;
  player_start(player);
  player_play(player, 50);
  timeline_seek(player->timeline, ticks - 20);
  timeline_seek(player->timeline, 10);
  player_play(player, ticks - 10);
  assert_int_equal(look(player), end);
  assert_false(session_can_tick(&player->session));
  journal_destroy(journal);
}

static void start_script(Player *player, const char *each_tick) {
  player_write(player, "part.lua",
               "local Part = Component { n = 0 }\nfunction Part:fixedUpdate() self.n = self.n + 1 %s end\nreturn Part",
               each_tick);
  if (player->timeline) return;
  player_write(player, "main.lua", SCENE_OF("require 'part' {}"));
  player_start(player);
}

static void save_script(Player *player, const char *each_tick) {
  start_script(player, each_tick);
  player_save(player);
}

PLAYER_TEST(seeking_is_silent_and_writes_nothing) {
  player_write(player, "beep.wav", "beep");
  start_script(player, "print(self.n) io.stderr:write 'careful' Audio.play 'beep.wav' Files.append('log', 'x')"
                       "assert(self.n < 4)");
  player_play(player, 4);
  int sounds;
  game_take_audio(player->session.game, &sounds);
  assert_true(sounds >= 4);
  assert_non_null(strstr(player_printed(player), "careful"));

  FILE *errors = tmpfile();
  int real_errors = dup(STDERR_FILENO);
  dup2(fileno(errors), STDERR_FILENO);
  for (int tick = 0; tick <= 4; tick++) {
    timeline_seek(player->timeline, tick);
    keyframes_drop_after(&player->timeline->keyframes, 1);
  }
  dup2(real_errors, STDERR_FILENO);
  close(real_errors);
  assert_int_equal(lseek(fileno(errors), 0, SEEK_END), 0);
  fclose(errors);
  game_take_audio(player->session.game, &sounds);
  assert_int_equal(sounds, 0);
  assert_string_equal(player_printed(player), "");
  assert_int_equal(player_file_size(player, "log"), 4);
}

// For the commands since the last call: each one's action as a letter, its voice and its volume.
static void assert_sounds(Player *player, const char *expected) {
  static const char letters[] = {
      [AUDIO_PLAY] = 'p', [AUDIO_PLAY_MUSIC] = 'm', [AUDIO_ADJUST] = 'a', [AUDIO_STOP] = 's'};
  char told[200] = "";
  int count;
  const AudioCommand *commands = game_take_audio(player->session.game, &count);
  for (int i = 0; i < count; i++)
    snprintf(told + strlen(told), sizeof told - strlen(told), "%c%d:%g ", letters[commands[i].action],
             (int)commands[i].voice, commands[i].volume);
  assert_string_equal(told, expected);
}

PLAYER_TEST(resuming_brings_back_the_music_and_loops_of_that_time) {
  player_write(player, "a.wav", "a");
  start_script(player, "if self.n == 1 then Audio.playMusic 'a.wav' hum = Audio.play('a.wav', { loop = true }) end "
                       "if self.n == 2 then Audio.play 'a.wav' hum.volume = 0.5 end "
                       "if self.n == 5 then hum:stop() Audio.play('a.wav', { loop = true }) end");
  player_play(player, 6);
  game_take_audio(player->session.game, &(int){0});
  timeline_seek(player->timeline, 3);
  assert_sounds(player, "");
  player_play(player, 1);
  assert_sounds(player, "s4:0 a1:1 p2:0.5 ");
  timeline_seek(player->timeline, 0);
  player_play(player, 1);
  assert_sounds(player, "s1:0 s2:0 m1:1 p2:1 ");
}

PLAYER_TEST(one_can_step_back_from_an_error_and_resume_with_the_fix) {
  start_script(player, "assert(self.n < 5, 'too many')");
  player_play(player, 5);
  assert_true(session_is_stopped(&player->session));
  int count;
  const TimelineMarker *markers = timeline_markers(player->timeline, &count);
  assert_true(count == 1 && markers[0].kind == MARKER_ERROR && markers[0].tick == 5);
  timeline_seek(player->timeline, 4);
  assert_null(game_error(player->session.game));
  timeline_seek(player->timeline, 5);
  assert_string_equal(game_error(player->session.game)->message, "too many");

  timeline_seek(player->timeline, 4);
  save_script(player, "print(self.n)");
  assert_int_equal(timeline_last(player->timeline), 5);
  player_play(player, 2);
  assert_string_equal(player_printed(player), "5\n6\n");
  markers = timeline_markers(player->timeline, &count);
  assert_true(count == 1 && markers[0].kind == MARKER_RELOAD && markers[0].tick == 4);
}

PLAYER_TEST(resuming_drops_the_future_and_runs_the_code_of_today) {
  start_script(player, "");
  player_play(player, 10);
  save_script(player, "print('new', self.n)");
  player_play(player, 10);
  player_printed(player);
  int revision = timeline_revision(player->timeline);
  timeline_seek(player->timeline, 3);
  player_play(player, 1);
  assert_string_equal(player_printed(player), "new\t4\n");
  assert_int_equal(timeline_last(player->timeline), 4);
  assert_int_not_equal(timeline_revision(player->timeline), revision);
}

PLAYER_TEST(keys_held_in_the_past_are_released_on_resuming) {
  start_script(player, "print(Input.held 'a', Input.released 'a', Input.pressed 'd')");
  player_key(player, "a", true);
  player_play(player, 5);
  player_key(player, "a", false);
  player_key(player, "d", true);
  player_play(player, 5);
  player_printed(player);
  timeline_seek(player->timeline, 3);
  player_play(player, 2);
  assert_string_equal(player_printed(player), "false\ttrue\ttrue\nfalse\tfalse\tfalse\n");
}

PLAYER_TEST(a_tick_that_timed_out_is_not_run_again) {
  player->options.game.timeout = 0.2;
  start_script(player, "if self.n == 3 then while true do self.spins = (self.spins or 0) + 1 end end");
  player_play(player, 3);
  uint64_t stopped = look(player);
  save_script(player, "");
  player_play(player, 3);
  timeline_seek(player->timeline, 2);
  timeline_seek(player->timeline, 3);
  assert_int_equal(look(player), stopped);
}

PLAYER_TEST(seeking_repeats_text_but_no_rumble) {
  player_write(player, "main.lua",
               "local S = System { typed = '' }\n"
               "function S:fixedUpdate() self.typed = self.typed .. Input.text Input.rumble(1, 1, 1) end\n"
               "return Scene { S {} }");
  player_start(player);
  Game *game = player->session.game;
  button_queue_push_text(&player->session.buttons, "abc");
  player_play(player, 5);
  assert_true(player->session.demand.text && !player->session.demand.wheel);
  uint64_t hash = game_hash(game);
  int count;
  game_take_rumbles(game, &count);
  assert_int_equal(count, 5);
  timeline_seek(player->timeline, 0);
  timeline_seek(player->timeline, 5);
  assert_int_equal(game_hash(game), hash);
  game_take_rumbles(game, &count);
  assert_int_equal(count, 0);
}

PLAYER_TEST(a_menu_rewinds_and_keeps_its_focus_through_a_save) {
  static const char menu[] = "local S = System {}\n"
                             "function S:drawUI() UI.button 'a' if UI.button 'b' then print '%s' end end\n"
                             "return Scene { S {} }";
  player_write(player, "main.lua", menu, "old");
  player_start(player);
  player_play(player, 2);
  player_key(player, "down", true);
  player_key(player, "down", false);
  player_play(player, 2);
  player_write(player, "main.lua", menu, "new");
  player_save(player);
  player_key(player, "enter", true);
  player_play(player, 1);
  assert_string_equal(player_printed(player), "new\n");
  timeline_seek(player->timeline, 2);
  player_play(player, 1); // Enter is still held, so it is pressed anew, with the focus back on the first button.
  assert_string_equal(player_printed(player), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      player_test(every_seek_finds_the_game_as_it_was),
      player_test(a_small_budget_is_kept_and_seeks_stay_exact),
      player_test(a_game_larger_than_the_budget_has_no_past),
      player_test(a_journal_of_several_lives_replays_and_can_be_scrubbed),
      player_test(seeking_is_silent_and_writes_nothing),
      player_test(resuming_brings_back_the_music_and_loops_of_that_time),
      player_test(one_can_step_back_from_an_error_and_resume_with_the_fix),
      player_test(resuming_drops_the_future_and_runs_the_code_of_today),
      player_test(keys_held_in_the_past_are_released_on_resuming),
      player_test(a_tick_that_timed_out_is_not_run_again),
      player_test(seeking_repeats_text_but_no_rumble),
      player_test(a_menu_rewinds_and_keeps_its_focus_through_a_save),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
