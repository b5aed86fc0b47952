// Random edits to the examples, whose sources are first laid out in several ways. After each edit the files, loaded
// afresh, give the scene that the editor shows. Undoing all gives the original bytes.
#include <stdlib.h>

#include "../../../bindings/project/file_search.h"
#include "../../../bindings/project/tokens.h"
#include "decoders.h"
#include "editor/commands.h"
#include "editor/transforms.h"
#include "file.h"
#include "folder.h"
#include "game_inspect.h"
#include "game_snapshot.h"
#include "hash.h"
#include "heap.h"
#include "random.h"
#include "unit.h"

#ifdef PERIGEE_SANITIZED
enum { EDITS_PER_RUN = 6 };
#else
enum { EDITS_PER_RUN = 55 };
#endif

typedef enum Layout { LAYOUT_CLEAN, LAYOUT_CRLF, LAYOUT_TABS, LAYOUT_ODD, LAYOUT_COUNT } Layout;
typedef ARRAY(char) Bytes;

// An object as the test sees it.
typedef struct Seen {
  uint64_t identity; // of its name and the types of its components
  Vec3 points[3];    // its origin and the ends of two of its axes, in the world
} Seen;

typedef ARRAY(Seen) Sight;

typedef struct Run {
  char folder[64];
  Random random;
  Layout layout;
  PathList files; // with the folder
  ARRAY(Text) originals;
  Project project;
  Session session;
  SceneEditor editor;
  Scene *scene;
  bool passed_argument; // in the last answer, which must then give the value exactly
} Run;

static int edits_made, edits_asked;

static int below(Run *run, int count) { return (int)random_up_to(&run->random, (uint64_t)count - 1); }
static double coordinate(Run *run) { return (below(run, 16) + 1) * (below(run, 2) ? 0.125 : -0.1); }

static void append(Bytes *bytes, const char *text, size_t size) {
  for (size_t i = 0; i < size; i++) array_push(HEAP, *bytes, text[i]);
}

static bool is_one_of(Token token, const char *symbols) { return token.length == 1 && strchr(symbols, token.text[0]); }

// Within brackets, it changes the space around punctuation, adds comments, and drops or changes last separators.
static void lay_out_oddly(Run *run, const char *code, Bytes *out) {
  static const char *const gaps[] = {"",   "",        " ",           "  ",          "\t",
                                     "\n", "\n\n\t ", " --[[ { ]] ", " -- }, \"\n", "--[=[\n]=]"};
  int depth = 0;
  Token previous = {.text = code};
  for (Token token = token_first(code);; previous = token, token = token_after(token)) {
    const char *gap = previous.text + previous.length;
    size_t size = (size_t)(token.text - gap);
    bool is_free = depth > 0 && strspn(gap, " \n") >= size && (is_one_of(previous, "{,") || is_one_of(token, "},"));
    const char *odd = is_free && below(run, 3) == 0 ? gaps[below(run, COUNT_OF(gaps))] : NULL;
    odd ? append(out, odd, strlen(odd)) : append(out, gap, size);
    if (token.kind == TOKEN_END) return;
    int change = is_one_of(token, ",") && is_one_of(token_after(token), "}") ? below(run, 3) : 0;
    change ? append(out, ";", (size_t)change - 1) : append(out, token.text, token.length);
    depth += is_one_of(token, "({") - is_one_of(token, ")}");
  }
}

static Text laid_out(Run *run, const char *code) {
  Bytes out = {0};
  bool indents = true;
  if (run->layout == LAYOUT_CRLF) append(&out, "\xef\xbb\xbf", 3);
  if (run->layout == LAYOUT_ODD) lay_out_oddly(run, code, &out);
  for (const char *at = code; *at && run->layout != LAYOUT_ODD; at++) {
    bool is_tab = run->layout == LAYOUT_TABS && indents && strncmp(at, "  ", 2) == 0;
    if (run->layout == LAYOUT_CRLF && *at == '\n') append(&out, "\r", 1);
    append(&out, is_tab ? "\t" : at, 1);
    indents = is_tab || *at == '\n';
    at += is_tab;
  }
  append(&out, "", 1);
  Text text = {heap_copy(out.items, (size_t)out.count), (size_t)out.count - 1};
  array_free(HEAP, out);
  return text;
}

static Text read_file(const char *path) {
  Text text;
  assert_int_equal(file_read_all(path, 1 << 24, &text.bytes, &text.size), OS_OK);
  return text;
}

static void copy_example(Run *run, const char *example) {
  PathList found = {0};
  assert_true(file_search(example, "", &found));
  array_each (path, found) {
    char *copy = heap_format("%s%s", run->folder, *path + strlen(example));
    Text text = read_file(*path);
    if (path_ends_with(copy, ".lua")) {
      char *clean = text.bytes;
      text = laid_out(run, clean);
      free(clean);
    }
    assert_int_equal(folder_make_parents(copy, FOLDER_SHARED), OS_OK);
    assert_int_equal(file_append_all(copy, text.bytes, text.size), OS_OK);
    array_push(HEAP, run->files, copy);
    array_push(HEAP, run->originals, text);
  }
  path_list_free(&found);
}

static Seen seen_of(Scene *scene, ObjectId id) {
  Seen seen = {hash_text(0, object_name(scene, id)), .points = {object_origin(scene, id)}};
  for (int axis = 0; axis < 2; axis++) seen.points[axis + 1] = point_to_world(scene, id, vec3_axis(axis));
  for (ComponentId part = component_first(scene, id); !id_is_none(part); part = component_next(scene, part))
    seen.identity = hash_text(seen.identity, component_type(scene, part)->name);
  return seen;
}

static Sight look(Scene *scene) {
  Sight sight = {0};
  for (ObjectId id = object_next_created(scene, NO_OBJECT); !id_is_none(id); id = object_next_created(scene, id))
    array_push(HEAP, sight, seen_of(scene, id));
  return sight;
}

// The source has four decimals, and a rotation's error grows with the distance from its axis.
static bool look_alike(Seen a, Seen b) {
  bool alike = a.identity == b.identity;
  for (int i = 0; i < 3; i++) alike &= vec3_distance(a.points[i], b.points[i]) < 5e-3;
  return alike;
}

static bool has_object_like(Scene *scene, Seen wanted) {
  Sight sight = look(scene);
  bool found = false;
  array_each (seen, sight) found |= look_alike(*seen, wanted);
  array_free(HEAP, sight);
  return found;
}

static int count_comments(const char *code) {
  int count = 0;
  for (; (code = strstr(code, "-- ")); code++) count++;
  return count;
}

static void check_files(Run *run, bool keeps_comments, int *comments) {
  int count = 0;
  array_each (path, run->files) {
    if (!path_ends_with(*path, ".lua")) continue;
    Text text = read_file(*path);
    count += count_comments(text.bytes);
    for (const char *at = text.bytes; (at = strpbrk(at, "\r\n")); at++)
      assert_true(run->layout != LAYOUT_CRLF ? *at == '\n' : *at == '\r' ? at[1] == '\n' : at[-1] == '\r');
    free(text.bytes);
  }
  if (keeps_comments) assert_int_equal(count, *comments);
  *comments = count;
}

static GameOptions game_options(const Run *run) {
  GameOptions options = game_defaults();
  options.project = run->folder;
  options.decoders = platform_decoders();
  options.decoders.of[ASSET_SOUND] = NULL;
  return options;
}

static void check_fresh_load(const Run *run) {
  GameOptions options = game_options(run);
  Game *fresh = game_create(&options);
  game_set_muted(fresh, true);
  assert_int_equal(game_load(fresh, "main.lua"), GAME_OK);
  Sight shown = look(run->scene), loaded = look(game_scene(fresh));
  assert_int_equal(loaded.count, shown.count);
  for (int i = 0; i < shown.count; i++) assert_true(look_alike(shown.items[i], loaded.items[i]));
  array_free(HEAP, shown);
  array_free(HEAP, loaded);
  game_destroy(fresh);
}

static ObjectId random_object(Run *run) {
  ObjectKeys keys = {0};
  game_read_object_keys(run->session.game, &keys);
  // Objects come level by level, and those at the top are picked more often than their share.
  ObjectId object =
      keys.count ? keys.items[below(run, below(run, 2) ? keys.count : MIN(keys.count, 16))].object : NO_OBJECT;
  array_free(HEAP, keys);
  return object;
}

static Vec3 random_vector(Run *run, bool is_3d) {
  double x = coordinate(run), y = coordinate(run);
  return (Vec3){x, y, is_3d ? coordinate(run) : 0};
}

static void add_random_changes(Run *run, ObjectId object, PropertyChanges *changes) {
  static const char *const names[] = {"a b", "12", "\"}, os.exit()", "]]\n\\", "end", "\xc3\xa9\r\xff"};
  ObjectList objects = {&object, .count = 1};
  bool is_3d = object_is_3d(run->scene, object);
  int kind = below(run, 5);
  if (kind < 2) transform_move(changes, run->scene, objects, random_vector(run, is_3d));
  if (kind == 2) {
    Vec3 axis = vec3_axis(is_3d ? below(run, 3) : 2);
    transform_turn(changes, run->scene, objects, object_origin(run->scene, object), axis,
                   (below(run, 23) + 1) * PI / 12);
  } else if (kind == 3) {
    ResizeBox box = resize_box_of(run->scene, objects);
    double factor = below(run, 2) ? 1.25 : 0.8;
    transform_resize(changes, run->scene, objects, &box, box.center, (Vec3){factor, factor, factor});
  } else if (kind == 4) {
    Value name = {.string = names[below(run, COUNT_OF(names))]};
    changes_add(changes, property_of_object(run->scene, object, "name"), name);
  }
}

// The edit must have been made, or have a reason why not. A question gets a random answer.
static bool settle(Run *run, bool changed, bool *was_asked) {
  const SourcePlan *question = &run->editor.question;
  if (question->obstacle && strstr(question->obstacle, "The editor failed")) fail_msg("%s", question->obstacle);
  *was_asked = !changed && question->options.count > 0;
  if (*was_asked) {
    int answer = below(run, question->options.count);
    run->passed_argument = strstr(question->options.items[answer].label, "a parameter for") != NULL;
    changed = scene_editor_answer(&run->editor, answer);
  }
  edits_made += changed;
  edits_asked += changed && *was_asked;
  return changed;
}

static void change_values(Run *run, ObjectId object) {
  PropertyChanges changes = {0};
  GameUndoState undo = {0};
  add_random_changes(run, object, &changes);
  assert_true(game_undo_state_take(run->session.game, &undo));
  changes_preview(&changes, run->scene);
  Seen wanted = seen_of(run->scene, object);
  game_undo_state_restore(run->session.game, &undo);
  bool was_asked, changed = changes_write(&changes, &run->editor, (SourceEdit){.kind = SOURCE_SET});
  if (settle(run, changed, &was_asked) && (!was_asked || run->passed_argument))
    assert_true(has_object_like(run->scene, wanted));
  game_undo_state_free(&undo);
  changes_free(&changes);
}

static int count_within(const Scene *scene, ObjectId top) {
  int count = 0;
  for (ObjectId id = top; !id_is_none(id); id = object_next_within(scene, top, id)) count++;
  return count;
}

static bool add_something(Run *run) {
  PrefabNames prefabs = {0};
  source_list_prefabs(run->session.game, &prefabs);
  int shapes = 0;
  while (palette_shapes[shapes].name) shapes++;
  Vec3 position = random_vector(run, true);
  bool is_dynamic = below(run, 2);
  bool changed = prefabs.count > 0 && below(run, 2)
                     ? command_add_prefab(&run->editor, &prefabs.items[below(run, prefabs.count)], position)
                     : command_add_shape(&run->editor, &palette_shapes[below(run, shapes)], position, is_dynamic);
  prefab_names_free(&prefabs);
  return changed;
}

// Returns whether the edit cannot have added or removed a comment.
static bool make_random_edit(Run *run) {
  ObjectId object = random_object(run), other = random_object(run);
  int kind = id_is_none(object) ? 9 : below(run, 12), before = scene_object_count(run->scene);
  int size = count_within(run->scene, object);
  bool was_asked;
  scene_editor_select(&run->editor, object);
  if (kind < 6) {
    change_values(run, object);
    return run->layout != LAYOUT_ODD; // There, an expression that is replaced may have a comment within it.
  }
  if (kind == 6) {
    if (settle(run, command_delete(&run->editor), &was_asked) && !was_asked)
      assert_int_equal(scene_object_count(run->scene), before - size);
  } else if (kind == 7) {
    if (settle(run, command_duplicate(&run->editor, (Vec3){0.5, 0, 0}), &was_asked) && !was_asked)
      assert_int_equal(scene_object_count(run->scene), before + size);
  } else if (kind == 8) {
    Seen wanted = seen_of(run->scene, object);
    if (settle(run, command_reparent(&run->editor, below(run, 4) ? other : NO_OBJECT), &was_asked) && !was_asked) {
      assert_int_equal(scene_object_count(run->scene), before);
      Seen moved = seen_of(run->scene, scene_editor_primary(&run->editor));
      assert_int_equal(moved.identity, wanted.identity);
      assert_near(vec3_distance(moved.points[0], wanted.points[0]), 0, 5e-3);
    }
  } else if (kind < 11) {
    if (settle(run, add_something(run), &was_asked)) assert_true(scene_object_count(run->scene) > before);
  } else if (scene_editor_undo(&run->editor, false) && below(run, 2)) {
    assert_true(scene_editor_undo(&run->editor, true));
  }
  return kind >= 8 && kind < 11 && run->layout != LAYOUT_ODD;
}

static void finish(Run *run) {
  while (history_can_move(&run->editor.history, false))
    assert_null(history_move(&run->editor.history, run->session.game, false));
  for (int i = run->files.count - 1; i >= 0; i--) {
    char *path = run->files.items[i];
    Text text = read_file(path), original = run->originals.items[i];
    assert_int_equal(text.size, original.size);
    assert_memory_equal(text.bytes, original.bytes, text.size);
    free(text.bytes);
    free(original.bytes);
    while (remove(path) == 0 && strcmp(path, run->folder) != 0) *strrchr(path, '/') = '\0';
  }
  scene_editor_free(&run->editor);
  session_close(&run->session);
  path_list_free(&run->files);
  array_free(HEAP, run->originals);
}

static void edit_example(const char *example, Layout layout, uint64_t seed) {
  Run run = {"/tmp/perigee edits XXXXXX", random_seeded(hash_text(seed + layout, example)), .layout = layout};
  assert_non_null(mkdtemp(run.folder));
  print_message("%s, layout %d, in %s\n", example, layout, run.folder);
  copy_example(&run, example);
  run.project = (Project){run.folder, .scene = "main.lua"};
  assert_true(
      session_open(&run.session, &run.project, (SessionOptions){game_options(&run), INT64_MAX, .is_editable = true}));
  assert_int_equal(run.session.state, SESSION_RUNNING);
  run.editor.session = &run.session;
  run.scene = game_scene(run.session.game);
  scene_editor_open(&run.editor);
  int comments = 0;
  check_files(&run, false, &comments);
  for (int made = edits_made, tries = 0; edits_made < made + EDITS_PER_RUN; tries++) {
    assert_in_range(tries, 0, 20 * EDITS_PER_RUN);
    int before = edits_made;
    check_files(&run, make_random_edit(&run), &comments);
    assert_null(game_error(run.session.game));
    if (edits_made > before) check_fresh_load(&run);
  }
  finish(&run);
}

TEST(edited_examples_load_as_shown_and_undo_to_their_bytes) {
  static const char *const examples[] = {"scripts/starter/2d",
                                         "scripts/starter/3d",
                                         "scripts/examples/cannon",
                                         "scripts/examples/car",
                                         "scripts/examples/marbles",
                                         "scripts/examples/platformer",
                                         "scripts/examples/split_screen",
                                         "scripts/examples/verlet",
                                         "scripts/examples/waterworks",
                                         "scripts/examples/wrecking_ball"};
  const char *seed = getenv("PERIGEE_SEED");
  for (size_t i = 0; i < COUNT_OF(examples); i++)
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++)
      edit_example(examples[i], layout, seed ? hash_text(0, seed) : 0);
  print_message("%d edits, %d of them after a question\n", edits_made, edits_asked);
  assert_in_range(edits_asked, 1, edits_made / 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(edited_examples_load_as_shown_and_undo_to_their_bytes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
