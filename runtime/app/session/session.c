#include "session/session.h"

#include <stdio.h>
#include <stdlib.h>

#include "clock.h"
#include "game_source.h"
#include "game_variables.h"
#include "heap.h"
#include "report.h"
#include "session/timeline_state.h"

static SessionState state_after(SessionState state, const Step *step, StepResult result) {
  switch (step->kind) {
  case STEP_LOAD: return result.status == GAME_OK ? SESSION_RUNNING : SESSION_UNLOADED;
  case STEP_TICK: return result.status == GAME_OK ? SESSION_RUNNING : SESSION_PAUSED;
  case STEP_RELOAD: return result.reload == RELOAD_APPLIED ? SESSION_RUNNING : state;
  case STEP_EDIT: break;
  }
  if (result.edit.status == EDIT_FAILED) return SESSION_PAUSED;
  return result.edit.status == EDIT_APPLIED && step->edit.kind == EDIT_RESTART ? SESSION_RUNNING : state;
}

static StepResult run_unrecorded(Session *session, const Step *step) {
  game_debug_begin(session->game, NULL, 0);
  StepResult result = step_run(step, session->game, session->project->scene);
  game_debug_end(session->game);
  return result;
}

static StepResult run_step(Session *session, const Step *step) {
  if (!session->journal || session_in_past(session)) {
    StepResult result = session->journal ? journal_replay(session->journal, session->game, session->position)
                                         : run_unrecorded(session, step);
    session->position++;
    return result;
  }
  StepResult result = journal_perform(session->journal, session->game, step);
  // A reload that found no change is left out of the journal.
  if (step->kind == STEP_RELOAD && result.reload == RELOAD_UNCHANGED) journal_cut(session->journal, session->position);
  session->position = session->journal->length;
  return result;
}

StepResult session_perform(Session *session, const Step *step) {
  if (step->kind == STEP_TICK) {
    session->simulated_seconds += game_tick_seconds(session->game);
    session->last_input = step->input;
  }
  const StepObserver *observer = &session->observer;
  if (observer->before) observer->before(observer->context, session, step);
  double start_ms = clock_ms();
  StepResult result = run_step(session, step);
  if (step->kind == STEP_TICK) session->demand = game_take_input_demand(session->game);
  session->state = state_after(session->state, step, result);
  if (step->kind == STEP_RELOAD && result.reload == RELOAD_APPLIED && !session->muted) {
    session->reloads++;
    fputs(game_reload_notice(session->game), stderr);
  }
  if (session->timeline) timeline_note_step(session->timeline, result.timed_out, clock_ms() - start_ms);
  if (observer->after) observer->after(observer->context, step, result);
  return result;
}

void session_replay_step(Session *session) {
  Step step = journal_step(session->journal, session->position);
  session_perform(session, &step);
}

static GameStatus load(Session *session) { return session_perform(session, &(Step){.kind = STEP_LOAD}).status; }

void session_read_files(Session *session) {
  session->save_waiting = session->may_have_old_files = false;
  session_perform(session, &(Step){.kind = session->state == SESSION_UNLOADED ? STEP_LOAD : STEP_RELOAD});
}

void session_cut_journal(Session *session) {
  journal_cut(session->journal, session->position);
  session->replaying = session->retracing = false;
  session->sources_watched = session->assets_watched = 0;
}

void session_branch(Session *session, ScriptPosition reached) {
  if (!session_in_past(session)) return;
  journal_branch(session->journal, session->position, reached);
  if (session->timeline) timeline_clear_range(session->timeline);
  session->timeline ? timeline_drop_future(session->timeline) : session_cut_journal(session);
  session->may_have_old_files = true;
  game_set_timeout_disabled(session->game, false);
}

void session_run_statement(Session *session, ScriptPosition reached, int frame, const char *text) {
  session_branch(session, reached);
  DebugStatement statement = {session->position, reached, frame, text};
  if (session->journal) journal_add_statement(session->journal, statement);
  game_debug_run_statement(session->game, &statement);
}

void session_set_muted(Session *session, bool muted) {
  session->muted = muted;
  game_set_muted(session->game, muted);
}

static void play_step(Session *session) {
  if (!session->timeline) {
    session_replay_step(session);
  } else {
    (session->observer.before ? timeline_simulate_step : timeline_play_step)(session->timeline);
  }
}

// Plays the journal up to that tick. If an error paused the game there, it also plays the steps that ended the pause.
static void play_up_to(Session *session, int ticks) {
  const Journal *journal = session->journal;
  while (session_in_past(session) && !session->held &&
         (journal_ticks_before(journal, session->position) < ticks || ticks == journal->ticks ||
          session->state != SESSION_RUNNING))
    play_step(session);
}

bool session_open(Session *session, const Project *project, SessionOptions options) {
  options.game.project = project->folder;
  *session = (Session){
      .project = project,
      .options = options.game,
      .game = game_create(&options.game),
      .state = SESSION_UNLOADED,
      .journal = options.journal,
      .owns_journal = !options.journal && options.history_bytes > 0,
      .replaying = options.journal && options.journal->length > 0,
      .watcher = file_watcher_create(project->folder),
      .input = input_defaults(),
      .tick_limit = options.tick_limit,
      .seconds_limit = INFINITY,
      .observer = options.observer,
  };
  if (project->packed) game_use_disk(session->game, *project->packed);
  if (options.is_editable) game_note_call_sites(session->game);
  if (session->owns_journal) session->journal = journal_create(project->scene);
  if (options.history_bytes > 0) session->timeline = timeline_create(session, options.history_bytes);
  if (session->timeline && options.observer.before) timeline_take_keyframe(session->timeline);
  if (!project->packed && !(session->journal && session->journal->files != FILES_LIVE))
    game_let_dry_runs_read_files(session->game);
  if (!session->replaying) return load(session) != GAME_UNREADABLE;
  play_up_to(session, 0);
  return true;
}

GameEdit edit_copy(const GameEdit *edit) {
  GameEdit copy = *edit;
  if (edit->field) copy.field = heap_format("%s", edit->field);
  if (edit->text) copy.text = heap_format("%s", edit->text);
  return copy;
}

void edit_free_texts(GameEdit *edit) {
  free((char *)edit->field);
  free((char *)edit->text);
}

static void forget_edits(Session *session) {
  array_each (queued, session->edits) edit_free_texts(&queued->edit);
  array_free(HEAP, session->edits);
}

void session_close(Session *session) {
  forget_edits(session);
  button_queue_free(&session->buttons);
  file_watcher_destroy(session->watcher);
  timeline_destroy(session->timeline);
  game_destroy(session->game);
  if (session->owns_journal) journal_destroy(session->journal);
}

void session_economize(Session *session) {
  timeline_make_sparse(session->timeline);
  session->journal->omits_checkpoints = session->owns_journal;
}

bool session_finished(const Session *session) {
  if (session->stats.ticks >= session->tick_limit) return true;
  int code;
  if (game_quit_requested(session->game, &code)) return true;
  if (session->state == SESSION_UNLOADED) return false;
  // Allow half a tick for the rounding error in the sum.
  return session->simulated_seconds + game_tick_seconds(session->game) / 2 > session->seconds_limit;
}

bool session_in_past(const Session *session) {
  return session->journal && session->position < session->journal->length;
}

bool session_is_stopped(const Session *session) {
  return session->state != SESSION_RUNNING && !session_in_past(session);
}

static const TickRange *marked_range(const Session *session) {
  return session->timeline ? timeline_range(session->timeline) : NULL;
}

static bool is_looping(const Session *session) { return marked_range(session) && marked_range(session)->looping; }

bool session_repeats_input(const Session *session) {
  return session->replaying || is_looping(session) || (session->retracing && session_in_past(session));
}

bool session_can_tick(const Session *session) {
  if (session->held) return false;
  if (session->replaying && !session_in_past(session) && !is_looping(session)) return false;
  return !session_is_stopped(session) && !session_finished(session);
}

static void resume(Session *session) {
  if (!session_in_past(session)) return;
  session->timeline ? timeline_resume(session->timeline) : session_cut_journal(session);
}

static void play_old_tick(Session *session) {
  if (is_looping(session)) timeline_wrap_around(session->timeline);
  play_up_to(session, journal_ticks_before(session->journal, session->position) + 1);
  button_queue_drain(&session->buttons, &session->input);
}

// Returns false, and runs no tick, if the game resumes at a tick where an error had paused it.
static bool play_new_tick(Session *session) {
  resume(session);
  session->retracing = false;
  if (session->state != SESSION_RUNNING || session->held) return false;
  button_queue_feed(&session->buttons, &session->input, session->demand.text);
  input_continue_from(&session->input, &session->last_input);
  session_perform(session, &(Step){.kind = STEP_TICK, .input = session->input});
  return true;
}

void session_tick(Session *session) {
  if (session->held) return;
  if (session_repeats_input(session)) {
    play_old_tick(session);
  } else if (!play_new_tick(session)) {
    return;
  }
  input_end_tick(&session->input);
  stats_add_tick(&session->stats, session->game);
  if (!session->trace) return;
  int64_t tick = session->journal ? journal_ticks_before(session->journal, session->position) : session->stats.ticks;
  trace_add_row(session->trace, session->game, tick);
}

static void watch_new_files(Session *session) {
  while (session->sources_watched < game_source_count(session->game))
    file_watcher_add(session->watcher, game_source_path(session->game, session->sources_watched++));
  const Assets *assets = game_assets(session->game);
  while (session->assets_watched < assets->files.count)
    file_watcher_add(session->watcher, assets->files.items[session->assets_watched++]->path);
}

static bool takes_saves(const Session *session) {
  return !session->project->packed && !(session->journal && session->journal->files == FILES_SEALED);
}

void session_notice_saves(Session *session) {
  if (!takes_saves(session)) return;
  watch_new_files(session);
  session->save_waiting |= file_watcher_poll_now(session->watcher);
}

bool session_apply_saves(Session *session, double now_ms) {
  if (!takes_saves(session) || session->held) return false;
  watch_new_files(session);
  session->save_waiting |= file_watcher_poll(session->watcher, now_ms);
  session->save_waiting |= session->may_have_old_files && !session_in_past(session);
  if (session->save_waiting && session->retracing && session_in_past(session)) {
    resume(session);
    return true;
  }
  if (!session->save_waiting || (session_in_past(session) && !marked_range(session))) return false;
  marked_range(session) ? resimulation_run(session->timeline, true) : session_read_files(session);
  return true;
}

void session_queue_edit(Session *session, const GameEdit *edit, EditReply reply) {
  array_push(HEAP, session->edits, {edit_copy(edit), reply});
}

static EditResult apply_edit(Session *session, const GameEdit *edit) {
  EditResult result;
  if (edit->kind == EDIT_CONSOLE && session_in_past(session) && game_try_console_line(session->game, edit, &result))
    return result;
  resume(session);
  session->replaying = false;
  if (edit->kind == EDIT_RESTART && session->state == SESSION_UNLOADED)
    return (EditResult){load(session) == GAME_OK ? EDIT_APPLIED : EDIT_FAILED, ""};
  return session_perform(session, &(Step){.kind = STEP_EDIT, .edit = *edit}).edit;
}

static bool is_override(const Session *session, int index) {
  return index < session->edits.count && session->edits.items[index].edit.kind == EDIT_SET && marked_range(session);
}

bool session_apply_edits(Session *session) {
  if (session->held) return false;
  bool any = session->edits.count > 0, overridden = false;
  for (int i = 0; i < session->edits.count && (overridden || !session_finished(session)); i++) {
    QueuedEdit queued = session->edits.items[i];
    bool overrides = is_override(session, i);
    EditResult result =
        overrides ? resimulation_override(session->timeline, &queued.edit) : apply_edit(session, &queued.edit);
    if (queued.reply.receive) queued.reply.receive(queued.reply.context, result);
    overridden |= overrides && result.status == EDIT_APPLIED;
    // One re-simulation covers all consecutive overrides.
    if (!overridden || is_override(session, i + 1)) continue;
    resimulation_run(session->timeline, false);
    overridden = false;
  }
  forget_edits(session);
  return any;
}

void session_add_checkpoint(Session *session) {
  if (!session_in_past(session) && session->state != SESSION_UNLOADED)
    journal_add_checkpoint(session->journal, session->game);
}

int session_exit_status(const Session *session) {
  if (session->state != SESSION_RUNNING) return STATUS_SCRIPT_ERROR;
  int code;
  return game_quit_requested(session->game, &code) ? code : STATUS_OK;
}
