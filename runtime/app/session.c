#include "session.h"

#include <stdio.h>
#include <stdlib.h>

#include "heap.h"
#include "report.h"

static GameStatus load(Session *session) {
  GameStatus status = game_load(session->game, session->project->scene);
  session->state = status == GAME_OK ? SESSION_RUNNING : SESSION_UNLOADED;
  return status;
}

bool session_open(Session *session, const Project *project, GameOptions options, int64_t tick_limit) {
  options.project = project->folder;
  *session = (Session){
      .project = project,
      .game = game_create(&options),
      .watcher = file_watcher_create(project->folder),
      .input = input_defaults(),
      .tick_limit = tick_limit,
      .seconds_limit = INFINITY,
  };
  return load(session) != GAME_UNREADABLE;
}

static void forget_edits(Session *session) {
  array_each (queued, session->edits) {
    free((char *)queued->edit.field);
    free((char *)queued->edit.text);
  }
  array_free(HEAP, session->edits);
}

void session_close(Session *session) {
  forget_edits(session);
  button_queue_free(&session->buttons);
  file_watcher_destroy(session->watcher);
  game_destroy(session->game);
}

bool session_finished(const Session *session) {
  if (session->stats.ticks >= session->tick_limit) return true;
  int code;
  if (game_quit_requested(session->game, &code)) return true;
  if (session->state == SESSION_UNLOADED) return false;
  // Half a tick's allowance for the rounding in the sum.
  return session->simulated_seconds + game_tick_seconds(session->game) / 2 > session->seconds_limit;
}

bool session_can_tick(const Session *session) {
  return session->state == SESSION_RUNNING && !session_finished(session);
}

void session_tick(Session *session) {
  button_queue_feed(&session->buttons, &session->input);
  session->simulated_seconds += game_tick_seconds(session->game);
  if (game_tick(session->game, &session->input) != GAME_OK) session->state = SESSION_PAUSED;
  input_end_tick(&session->input);
  stats_add_tick(&session->stats, session->game);
  if (session->trace) trace_add_row(session->trace, session->game, session->stats.ticks);
}

static void watch_new_files(Session *session) {
  while (session->sources_watched < game_source_count(session->game))
    file_watcher_add(session->watcher, game_source_path(session->game, session->sources_watched++));
  const Assets *assets = game_assets(session->game);
  while (session->assets_watched < assets->files.count)
    file_watcher_add(session->watcher, assets->files.items[session->assets_watched++]->path);
}

bool session_apply_saves(Session *session, double now_ms) {
  watch_new_files(session);
  if (!file_watcher_poll(session->watcher, now_ms)) return false;
  if (session->state == SESSION_UNLOADED) {
    load(session);
  } else if (game_reload(session->game) == RELOAD_APPLIED) {
    session->state = SESSION_RUNNING;
    session->reloads++;
    fputs(game_reload_notice(session->game), stderr);
  }
  return true;
}

void session_queue_edit(Session *session, const GameEdit *edit, EditReply reply) {
  QueuedEdit queued = {*edit, reply};
  if (edit->field) queued.edit.field = heap_format("%s", edit->field);
  if (edit->text) queued.edit.text = heap_format("%s", edit->text);
  array_push(HEAP, session->edits, queued);
}

static EditResult apply_edit(Session *session, const GameEdit *edit) {
  if (edit->kind == EDIT_RESTART && session->state == SESSION_UNLOADED)
    return (EditResult){load(session) == GAME_OK ? EDIT_APPLIED : EDIT_FAILED, ""};
  EditResult result = game_apply_edit(session->game, edit);
  if (result.status == EDIT_FAILED) session->state = SESSION_PAUSED;
  if (result.status == EDIT_APPLIED && edit->kind == EDIT_RESTART) session->state = SESSION_RUNNING;
  return result;
}

bool session_apply_edits(Session *session) {
  bool any = session->edits.count > 0;
  for (int i = 0; i < session->edits.count && !session_finished(session); i++) {
    QueuedEdit queued = session->edits.items[i];
    EditResult result = apply_edit(session, &queued.edit);
    if (queued.reply.receive) queued.reply.receive(queued.reply.context, result);
  }
  forget_edits(session);
  return any;
}

int session_exit_status(const Session *session) {
  if (session->state != SESSION_RUNNING) return STATUS_SCRIPT_ERROR;
  int code;
  return game_quit_requested(session->game, &code) ? code : STATUS_OK;
}
