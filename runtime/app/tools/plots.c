#include "plots.h"

#include <stdlib.h>

#include "heap.h"
#include "scene.h"

enum { MAX_PLOTS = 3, KEPT_TICKS = 4096, SHOWN_TICKS = 300 };
enum { FILL_BUDGET_MS = 200, DRAG_BUDGET_MS = 30 }; // in a large scene, a plot reaches less far into the past
enum { GRAPH_HEIGHT = 44, SCALE_WIDTH = 64, CLOSE_WIDTH = 20, VALUE_WIDTH = 90, DOT_RADIUS = 3 };
#define CURVE_WIDTH 1.5F

typedef struct PlotSample {
  int64_t tick; // -1 for no sample
  double value; // NAN where there was none
} PlotSample;

struct Plot {
  char *title;
  int64_t object; // its `id`, or 0 for the scene's own `part`
  int component;
  uint64_t row;
  int axis;
  InspectorModel model;           // its own, so that the inspector's can be closed or show something else
  PlotSample samples[KEPT_TICKS]; // a ring buffer, indexed by tick
  int64_t last_shown;             // the tick at the right edge
};

static void remove_plot(Plots *plots, int index) {
  Plot *plot = plots->shown.items[index];
  inspector_model_free(&plot->model);
  free(plot->title);
  free(plot);
  for (plots->shown.count--; index < plots->shown.count; index++)
    plots->shown.items[index] = plots->shown.items[index + 1];
}

void plots_free(Plots *plots) {
  while (plots->shown.count > 0) remove_plot(plots, 0);
  array_free(HEAP, plots->shown);
}

static int find_plot(const Plots *plots, Game *game, Subject subject, const InspectorRow *row) {
  int64_t object = subject_summary(game, subject).id;
  for (int i = 0; i < plots->shown.count; i++) {
    const Plot *plot = plots->shown.items[i];
    if (plot->row == row->key && plot->object == object && (object || plot->component == subject.component)) return i;
  }
  return -1;
}

bool plots_show(const Plots *plots, Game *game, Subject subject, const InspectorRow *row) {
  return find_plot(plots, game, subject, row) >= 0;
}

static void add_plot(Plots *plots, Game *game, Subject subject, const InspectorModel *model, const InspectorRow *row,
                     int axis) {
  if (plots->shown.count == MAX_PLOTS) remove_plot(plots, 0);
  SubjectSummary summary = subject_summary(game, subject);
  Plot *plot = heap_alloc(sizeof *plot);
  const char *coordinate = row->kind != ROW_VECTOR ? "" : (const char *[]){".x", ".y", ".z"}[axis];
  plot->title = heap_format("%s: %s%s", summary.name, row->field ? row->field : row->label, coordinate);
  plot->object = summary.id;
  plot->component = subject.component;
  plot->row = row->key;
  plot->axis = axis;
  for (int i = 0; i < KEPT_TICKS; i++) plot->samples[i].tick = -1;
  // The tables that lead to the row must be open.
  for (const InspectorRow *above = model->rows.items; above < row; above++)
    if (above->kind == ROW_TABLE && above->on) inspector_model_toggle(&plot->model, above);
  array_push(HEAP, plots->shown, plot);
  plots->may_have_gaps = true;
}

void plots_toggle(Plots *plots, Game *game, Subject subject, const InspectorModel *model, const InspectorRow *row) {
  if (plots_show(plots, game, subject, row)) {
    for (int index; (index = find_plot(plots, game, subject, row)) >= 0;) remove_plot(plots, index);
    return;
  }
  for (int axis = 0; axis < (row->kind == ROW_VECTOR ? row->axes : 1); axis++)
    add_plot(plots, game, subject, model, row, axis);
}

static double read_value(Plot *plot, Game *game) {
  Subject subject = {NO_OBJECT, plot->component};
  if (plot->object) subject.object = object_with_serial(game_scene(game), plot->object);
  if (plot->object && id_is_none(subject.object)) return NAN;
  inspector_model_read(&plot->model, game, subject);
  array_each (row, plot->model.rows)
    if (row->key == plot->row && (row->kind == ROW_NUMBER || row->kind == ROW_VECTOR)) return row->numbers[plot->axis];
  return NAN;
}

static void sample_tick(void *context, Game *game, int64_t tick) {
  const Plots *plots = context;
  array_each (plot, plots->shown) (*plot)->samples[tick % KEPT_TICKS] = (PlotSample){tick, read_value(*plot, game)};
}

static int64_t tick_now(const Session *session) {
  return session->timeline ? timeline_now(session->timeline) : session->stats.ticks;
}

static void forget_after(Plots *plots, int64_t tick) {
  array_each (plot, plots->shown)
    for (PlotSample *sample = (*plot)->samples; sample < (*plot)->samples + KEPT_TICKS; sample++)
      if (sample->tick > tick) sample->tick = -1;
  plots->may_have_gaps = true;
}

void plots_sample(Plots *plots, const Session *session) {
  const Timeline *timeline = session->timeline;
  int64_t now = tick_now(session);
  if (timeline && plots->revision != timeline_revision(timeline)) {
    const TickRange *range = timeline_range(timeline);
    forget_after(plots, range ? range->from : MIN(now, plots->sampled_tick));
    plots->revision = timeline_revision(timeline);
  }
  plots->may_have_gaps |= now < plots->sampled_tick || now > plots->sampled_tick + 1;
  plots->sampled_tick = now;
  sample_tick(plots, session->game, now);
}

// Moves the graph no further than it takes to hold `now`, and returns the tick at its left edge.
static int64_t scroll_to(Plot *plot, int64_t now) {
  plot->last_shown = CLAMP(plot->last_shown, MAX(now, SHOWN_TICKS), now + SHOWN_TICKS);
  return plot->last_shown - SHOWN_TICKS;
}

void plots_fill(Plots *plots, Session *session, bool dragging) {
  Timeline *timeline = session->timeline;
  if (!timeline) return;
  plots_sample(plots, session);
  if (!plots->may_have_gaps) return;
  double tick_ms = game_stats(session->game).tick_ms;
  int64_t now = timeline_now(timeline), from = INT64_MAX, to = -1;
  int64_t reach = (int64_t)MIN(FILL_BUDGET_MS / tick_ms, SHOWN_TICKS);
  int64_t earliest = MAX(now - reach, timeline_first(timeline)), latest = MIN(now + reach, timeline_last(timeline));
  array_each (plot, plots->shown) {
    int64_t left = scroll_to(*plot, now);
    for (int64_t tick = MAX(left, earliest); tick <= MIN(left + SHOWN_TICKS, latest); tick++) {
      if ((*plot)->samples[tick % KEPT_TICKS].tick == tick) continue;
      from = MIN(from, tick);
      to = MAX(to, tick);
    }
  }
  plots->may_have_gaps = dragging && from <= to && (double)(to - from) * tick_ms > DRAG_BUDGET_MS;
  if (from <= to && !plots->may_have_gaps) timeline_visit(timeline, from, to, sample_tick, plots);
}

static double value_at(const Plot *plot, int64_t tick) {
  const PlotSample *sample = &plot->samples[tick % KEPT_TICKS];
  return sample->tick == tick ? sample->value : NAN;
}

// Where a tick's value lies in the graph, which spans `range`. A flat curve runs along the middle.
static Vec2 graph_point(UiRect graph, Bounds range, int64_t tick, double value) {
  double span = range.max.y / 2 - range.min.y / 2; // halved, or it could overflow
  double share = span > 0 ? (range.max.y / 2 - value / 2) / span : 0.5;
  return (Vec2){graph.x + graph.width * ((double)tick - range.min.x) / SHOWN_TICKS, graph.y + graph.height * share};
}

static void draw_graph(Plot *plot, Ui *ui, int64_t now, UiRect graph) {
  int64_t first = scroll_to(plot, now);
  Bounds range = {{(double)first, INFINITY}, {(double)plot->last_shown, -INFINITY}};
  for (int64_t tick = first; tick <= plot->last_shown; tick++) {
    double value = value_at(plot, tick);
    if (!isfinite(value)) continue;
    range.min.y = MIN(range.min.y, value);
    range.max.y = MAX(range.max.y, value);
  }
  UiRect scale = ui_inset(ui_cut_right(&graph, SCALE_WIDTH), UI_PADDING / 2.0, 0);
  ui_fill(ui, graph, ui_well_color);
  if (range.min.y > range.max.y) return;
  ui_label(ui, ui_cut_top(&scale, UI_TEXT_SIZE), ui_dim_color, ALIGN_LEFT, "%.4g", range.max.y + 0.0);
  ui_label(ui, ui_cut_bottom(&scale, UI_TEXT_SIZE), ui_dim_color, ALIGN_LEFT, "%.4g", range.min.y + 0.0);

  graph = ui_inset(graph, DOT_RADIUS, DOT_RADIUS);
  for (int64_t tick = first; tick < plot->last_shown; tick++) {
    double from = value_at(plot, tick), to = value_at(plot, tick + 1);
    DrawStyle style = {.color = tick < now ? ui_accent_color : ui_dim_color, .size = CURVE_WIDTH};
    if (isfinite(from) && isfinite(to))
      draw_list_line(&ui->list, graph_point(graph, range, tick, from), graph_point(graph, range, tick + 1, to), style);
  }
  if (isfinite(value_at(plot, now)))
    draw_list_circle(&ui->list, graph_point(graph, range, now, value_at(plot, now)), DOT_RADIUS,
                     (DrawStyle){.color = ui_text_color});
}

void plots_draw(Plots *plots, Ui *ui, const Session *session, UiRect *area) {
  plots_sample(plots, session);
  int64_t now = tick_now(session);
  for (int i = plots->shown.count - 1; i >= 0; i--) {
    Plot *plot = plots->shown.items[i];
    draw_graph(plot, ui, now, ui_cut_bottom(area, GRAPH_HEIGHT));
    UiRect heading = ui_cut_bottom(area, UI_ROW_HEIGHT + UI_PADDING / 2.0);
    UiRect close = ui_cut_right(&heading, CLOSE_WIDTH), value = ui_cut_right(&heading, VALUE_WIDTH);
    ui_label(ui, heading, ui_accent_color, ALIGN_LEFT, "%s", plot->title);
    if (!isnan(value_at(plot, now))) ui_label(ui, value, ui_text_color, ALIGN_RIGHT, "%.6g", value_at(plot, now) + 0.0);
    bool closed = ui_row(ui, close, false);
    ui_label(ui, close, ui_dim_color, ALIGN_CENTER, "\u00d7");
    if (closed) remove_plot(plots, i);
  }
}
