// Particles, trails, lights, views and shaders across rewinds and reloads, and in the inspector.
#include "game_inspect.h"
#include "hash.h"
#include "sandbox.h"

#define TINT(uniforms) uniforms "\nvec4 effect(vec4 color, vec2 uv) { return color; }\n"
#define COMET(rate)                                                                                                    \
  "local Comet = Component {}\n"                                                                                       \
  "function Comet:start()\n"                                                                                           \
  "  self:tween(self:getComponent(TrailRenderer).shader, 2, { amount = 8 })\n"                                         \
  "  self:every(0.3, function() Camera.shake(1, 0.5) Camera.effects = { Shader('tint.glsl', { amount = Time.now }) }"  \
  " end)\n"                                                                                                            \
  "end\n"                                                                                                              \
  "return Scene { GameObject { name = 'comet', Rigidbody2D {}, Comet {}, View {}, Light2D {},\n"                       \
  "  ParticleEmitter2D { rate = " rate ", lifetime = 9 }, TrailRenderer { shader = Shader 'tint.glsl' } } }\n"

static void start_comet(Sandbox *box) {
  sandbox_write(box, "tint.glsl", TINT("uniform float amount;"));
  sandbox_start(box, COMET("90"));
}

static uint64_t hash_of_picture(Game *game) {
  const DrawList *list = game_draw_list(game);
  assert_true(list->emitters.count == 1 && list->ribbons.count == 1 && list->lights.count == 1);
  const DrawEmitter *emitter = &list->emitters.items[0];
  const DrawRibbon *ribbon = &list->ribbons.items[0];
  uint64_t hash = hash_bytes(game_hash(game), emitter->particles, (size_t)emitter->count * sizeof(ParticleBirth));
  for (int i = 0; i < ribbon->count; i++) hash = hash_double(hash, ribbon->points[i].position.y);
  array_each (uniform, list->uniforms) hash = hash_double(hash, uniform->numbers[0]);
  return hash_double(hash_double(hash, list->view.current.shake.x), list->extra_views.items[0].current.center.y);
}

SANDBOX_TEST(a_rewind_brings_back_the_same_pictures) {
  start_comet(box);
  sandbox_step(box, 20);
  GameUndoState undo = {0};
  assert_true(game_undo_state_take(box->game, &undo));
  uint64_t hashes[2] = {0};
  for (int run = 0; run < 2; run++) {
    game_undo_state_restore(box->game, &undo);
    for (int tick = 0; tick < 90; tick++) {
      sandbox_step(box, 1);
      hashes[run] = hash_u64(hashes[run], hash_of_picture(box->game));
    }
  }
  assert_int_equal(hashes[0], hashes[1]);
  game_undo_state_free(&undo);
}

SANDBOX_TEST(a_reload_keeps_the_particles_and_hands_over_the_new_codes_shader) {
  start_comet(box);
  sandbox_step(box, 61);
  sandbox_save(box, "main.lua", COMET("0"));
  sandbox_step(box, 30);
  sandbox_run(box,
              "local comet = Scene.find 'comet'\n"
              "print(comet:getComponent(ParticleEmitter2D).count, comet:getComponent(TrailRenderer).shader.amount)");
  assert_string_equal(sandbox_printed(box), "91\t0.0\n");
}

SANDBOX_TEST(saving_a_shader_can_add_a_uniform_and_keeps_the_others) {
  start_comet(box);
  sandbox_step(box, 31);
  sandbox_save(box, "tint.glsl", TINT("uniform int steps; uniform float amount;"));
  sandbox_run(box, "local shader = Scene.find('comet'):getComponent(TrailRenderer).shader\n"
                   "print(shader.steps, shader.amount)");
  assert_string_equal(sandbox_printed(box), "0\t2.0\n");
}

static const InspectorRow *last_row_called(const InspectorModel *model, const char *label) {
  const InspectorRow *found = NULL;
  array_each (row, model->rows)
    if (strcmp(row->label, label) == 0) found = row;
  assert_non_null(found);
  return found;
}

SANDBOX_TEST(the_inspector_shows_them) {
  start_comet(box);
  sandbox_step(box, 31);
  InspectorModel model = {0};
  inspector_model_read(&model, box->game, (Subject){.object = object_with_serial(game_scene(box->game), 1)});
  assert_int_equal(last_row_called(&model, "count")->numbers[0], 46); // 90 in a second, for 31 ticks
  assert_int_equal(last_row_called(&model, "radius")->numbers[0], 6);
  assert_string_equal(last_row_called(&model, "shader")->text, "Shader { \"tint.glsl\", amount = 2 }");
  assert_string_equal(last_row_called(&model, "viewport")->text, "{ 0, 0, 1, 1 }");
  inspector_model_free(&model);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      sandbox_test(a_rewind_brings_back_the_same_pictures),
      sandbox_test(a_reload_keeps_the_particles_and_hands_over_the_new_codes_shader),
      sandbox_test(saving_a_shader_can_add_a_uniform_and_keeps_the_others),
      sandbox_test(the_inspector_shows_them),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
