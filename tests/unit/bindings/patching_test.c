// Saving a scene or a prefab changes what differs, and leaves the rest as play made it.
#include <stdlib.h>

#include "heap.h"
#include "sandbox.h"

// Every scene has a system that runs ask.lua's function in each tick.
static char *scene_text(const char *before, const char *parts) {
  return heap_format("local Ask = System {}\nfunction Ask:lateUpdate() require('ask').run() end\n"
                     "%s\nreturn Scene { Ask {}, %s }",
                     before, parts);
}

static void save_question(Sandbox *box, const char *code) {
  char *text = heap_format("return { run = function() local find = Scene.find %s end }", code);
  sandbox_write(box, "ask.lua", text);
  free(text);
}

static void start(Sandbox *box, const char *before, const char *parts) {
  char *text = scene_text(before, parts);
  save_question(box, "");
  sandbox_start(box, text);
  sandbox_step(box, 1);
  free(text);
}

static void save(Sandbox *box, const char *before, const char *parts, ReloadResult expected) {
  char *text = scene_text(before, parts);
  sandbox_write(box, "main.lua", text);
  assert_int_equal(game_reload(box->game), expected);
  free(text);
}

static void expect(Sandbox *box, const char *code, const char *printed) {
  save_question(box, code);
  assert_int_equal(game_reload(box->game), RELOAD_APPLIED);
  sandbox_step(box, 1);
  assert_string_equal(sandbox_printed(box), printed);
}

SANDBOX_TEST(only_what_differs_is_applied) {
  start(box, "",
        "GameObject { name = 'a', tag = 'x', position = { 1, 0 }, BoxCollider2D { friction = 0.1 } },"
        "GameObject { name = 'coin' }, GameObject { name = 'old' }, Physics2DSystem { gravity = { 1, 2 } }");
  expect(box, "find('a').position = { 5, 5 } find('coin'):destroy() A = find 'a'", "");
  save(box, "",
       "GameObject { name = 'coin', tag = 'y' }, tickRate = 30,"
       "GameObject { name = 'a', position = { 1, 0 }, BoxCollider2D { density = 2 }, ShapeRenderer {} }",
       RELOAD_APPLIED);
  expect(box,
         "local box = A:getComponent(Collider2D) print(A.position.x, A.tag, box.friction, box.density,"
         "A:getComponent(ShapeRenderer).valid, find 'coin', find 'old', Physics2D.gravity.y, 1 / Time.dt)",
         "5.0\tnil\t0.6\t2.0\ttrue\tnil\tnil\t-9.81\t30.0\n");
}

SANDBOX_TEST(siblings_match_by_key_then_content_then_name_then_order) {
  start(box, "",
        "GameObject { key = 'k', tag = 't' }, GameObject { tag = 't', rotation = 1 }, GameObject { tag = 't', rotation "
        "= 2 },"
        "GameObject { name = 'n', tag = 't' }, GameObject { name = 'before', tag = 't' }, GameObject { key = 'gone', "
        "tag = 't' }");
  save(box, "",
       "GameObject { name = 'n', tag = 't', rotation = 4 }, GameObject { tag = 't', rotation = 2 }, GameObject { tag = "
       "'t', rotation = 1 },"
       "GameObject { name = 'after', tag = 't', rotation = 5 }, GameObject { key = 'k', name = 'z', tag = 't', "
       "rotation = 7 },"
       "GameObject { key = 'new', tag = 't', rotation = 9 }",
       RELOAD_APPLIED);
  expect(box, "for _, o in ipairs(Scene.findAll 't') do io.write(o.id, '=', o.rotation // 1 | 0, ' ') end print()",
         "1=7 2=1 3=2 4=4 5=5 7=9 \n");
}

#define BAG                                                                                                            \
  "local Bag = Component { size = 1, items = {}, owner = false } B = Bag local x, y = GameObject { name = 'x' }, "     \
  "GameObject { name = 'y' }"

SANDBOX_TEST(script_values_and_references_follow_edits_alone) {
  start(box, BAG, "x, y, GameObject { Bag { size = 2, items = { 'map' }, owner = x } }");
  expect(box, "local bag = Scene.getComponents(B)[1] bag.items[2], bag.owner = 'key', 'thief'", "");
  save(box, BAG, "x, y, GameObject { Bag { items = { 'map' }, owner = x } }", RELOAD_APPLIED);
  expect(box, "local bag = Scene.getComponents(B)[1] print(bag.size, #bag.items, bag.owner)", "1\t2\tthief\n");
  save(box, BAG, "x, y, GameObject { Bag { items = {}, owner = y } }", RELOAD_APPLIED);
  expect(box, "local bag = Scene.getComponents(B)[1] print(#bag.items, bag.owner.name)", "0\ty\n");
}

SANDBOX_TEST(a_patch_that_fails_is_undone) {
  start(box, "", "GameObject { name = 'a' }");
  save(box, "", "GameObject { name = 'a', rotation = 1, Rigidbody2D {}, Rigidbody2D {} }", RELOAD_FAILED);
  expect(box, "print(find('a').rotation, find('a'):getComponent(Rigidbody2D))", "0.0\tnil\n");
}

SANDBOX_TEST(a_save_that_refers_to_what_it_no_longer_places_is_refused) {
  const char *pair = "local a = GameObject { name = 'a', Rigidbody2D {} }"
                     "local b = GameObject { Rigidbody2D {}, HingeJoint2D { connected = a } }";
  start(box, pair, "a, b");
  save(box, pair, "b", RELOAD_FAILED);
  save(box, pair, "b, a", RELOAD_APPLIED);
  expect(box, "print(Scene.getComponents(HingeJoint2D)[1].connected == find 'a') find('a'):destroy()", "true\n");
  save(box, pair, "a, b", RELOAD_APPLIED);
}

#define ROCK(radius)                                                                                                   \
  "Rock = Prefab(function(y) return GameObject { tag = 'rock', position = { math.random(), y }, CircleCollider2D { "   \
  "radius = " radius " } } end)"

SANDBOX_TEST(what_a_prefab_made_is_patched_with_the_same_arguments_and_dice) {
  start(box, ROCK("1"), "Rock(1)");
  expect(box, "R = Scene.spawn(Rock(2)) X = R.position.x R.rotation = 3", "");
  save(box, ROCK("y * 2"), "Rock(1)", RELOAD_APPLIED);
  expect(box,
         "for _, o in ipairs(Scene.findAll 'rock') do print(o:getComponent(Collider2D).radius) end print(R.position.x "
         "== X, R.rotation)",
         "2.0\n4.0\ntrue\t3.0\n");
  expect(box, "R:reset() print(R:getComponent(Collider2D).radius, R.rotation)", "4.0\t0.0\n");
}

SANDBOX_TEST(a_scene_can_ask_to_start_over) {
  start(box, "", "reload = 'restart', GameObject { name = 'a' }");
  expect(box, "find('a').rotation = 1", "");
  save(box, "", "reload = 'restart', GameObject { name = 'a', tag = 'b' }", RELOAD_APPLIED);
  expect(box, "print(find('a').rotation, find('a').tag)", "0.0\tb\n");
}

// `chain` hangs a hinged link at each x, the first from the world if `pinned`.
#define CHAIN                                                                                                          \
  "local function chain(pinned, xs, speed, anchor) local links = {} for i, x in ipairs(xs) do "                        \
  "links[i] = GameObject { name = ('link%d'):format(x // 1), position = { x, 0 }, Rigidbody2D {}, CircleCollider2D { " \
  "radius = 0.1 },"                                                                                                    \
  "(pinned or i > 1) and HingeJoint2D { connected = links[i - 1], anchor = { anchor or -1, 0 }, motorSpeed = speed } " \
  "} end return links end"
#define PRINT_PLACES                                                                                                   \
  "local function show(v) io.write(('%d,%d '):format((v.x * 10 + 0.5) // 1, (v.y * 10 + 0.5) // 1)) end "

static void start_swinging(Sandbox *box, const char *parts) {
  start(box, CHAIN, parts);
  sandbox_step(box, 40);
}

SANDBOX_TEST(moving_a_link_restores_its_pinned_chain_and_no_other) {
  start_swinging(box, "chain(true, { 1, 2, 3 }), chain(true, { 11 })");
  save(box, CHAIN, "chain(true, { 1, 2, 3.5 }), chain(true, { 11 })", RELOAD_APPLIED);
  expect(box,
         PRINT_PLACES
         "for i = 1, 3 do show(find('link' .. i).position) end "
         "show(find('link3'):getComponent(Joint2D).connectedAnchor) print(find('link11').position.y < -0.5)",
         "10,0 20,0 35,0 5,0 true\n");
}

SANDBOX_TEST(an_edit_that_moves_no_body_leaves_the_chain_swinging) {
  start_swinging(box, "chain(true, { 1, 2 })");
  save(box, CHAIN, "chain(true, { 1, 2 }, 7, -1.1)", RELOAD_APPLIED);
  expect(box,
         PRINT_PLACES "local hinge = find('link1'):getComponent(Joint2D) show(hinge.connectedAnchor) "
                      "print(hinge.motorSpeed, hinge.angle < -0.5)",
         "-1,0 7.0\ttrue\n");
}

SANDBOX_TEST(a_link_added_to_a_free_chain_joins_it_where_it_is) {
  start_swinging(box, "chain(false, { 1, 2 })");
  expect(box, "find('link1').rotation = 1", "");
  save(box, CHAIN, "chain(false, { 1, 2, 3 })", RELOAD_APPLIED);
  expect(box,
         PRINT_PLACES "local first = find 'link1' for i = 2, 3 do show(first:toLocal(find('link' .. i).position)) end "
                      "print(first.position.y < -2, first.rotation > 0.5)",
         "10,0 20,0 true\ttrue\n");
}

SANDBOX_TEST(removing_a_link_closes_the_chain_and_restores_it) {
  start_swinging(box, "chain(true, { 1, 2, 3, 4 })");
  save(box, CHAIN, "chain(true, { 1, 3, 4 })", RELOAD_APPLIED);
  expect(box, PRINT_PLACES "show(find('link4').position) print(find('link3'):getComponent(Joint2D).connected.name)",
         "40,0 link1\n");
  expect(box, "", "");
  sandbox_step(box, 40);
  save(box, CHAIN, "chain(true, { 1, 3 })", RELOAD_APPLIED);
  expect(box, PRINT_PLACES "show(find('link3').position) print()", "30,0 \n");
}

SANDBOX_TEST(a_joint_that_play_connected_dies_with_what_a_save_removes) {
  start_swinging(box, "chain(true, { 1 }), GameObject { name = 'post' }");
  expect(box, "J = find('link1'):getComponent(Joint2D) J.connected = find 'post'", "");
  save(box, CHAIN, "chain(true, { 1 })", RELOAD_APPLIED);
  expect(box, "print(J.valid)", "false\n");
}

SANDBOX_TEST(an_edited_joint_changes_the_hash_before_anything_moves) {
  start(box, CHAIN, "chain(true, { 1 })");
  uint64_t hash = game_hash(box->game);
  save(box, CHAIN, "chain(true, { 1 }, 7)", RELOAD_APPLIED);
  assert_int_not_equal(game_hash(box->game), hash);
}

#define CART(wheel_x)                                                                                                  \
  "Cart = Prefab(function(x) return GameObject { position = { x, 0 }, Rigidbody2D {}, GameObject { name = 'wheel',"    \
  "position = { " wheel_x ", -1 }, Rigidbody2D {}, WheelJoint2D { connected = Ref '..' } } } end)"

SANDBOX_TEST(a_prefab_is_rearranged_around_where_each_instance_is) {
  start(box, CART("1"), "");
  expect(box, "C = Scene.spawn(Cart(5)) C:teleport(20, 30)", "");
  save(box, CART("2"), "", RELOAD_APPLIED);
  expect(box,
         PRINT_PLACES "local wheel = C:find 'wheel' show(C.position) show(wheel.position) "
                      "show(wheel:getComponent(Joint2D).connectedAnchor) print()",
         "200,300 20,-10 20,-10 \n");
}

SANDBOX_TEST(a_cut_rope_is_retuned_in_place_and_built_anew_for_a_new_shape) {
  start(box, "", "GameObject { name = 'r', Rope2D { segments = 10 } }");
  expect(box, "R = find('r'):getComponent(Rope2D) R:removeLink(5, 6)", "");
  save(box, "", "GameObject { name = 'r', Rope2D { segments = 10, mass = 3 } }", RELOAD_APPLIED);
  expect(box, "print(R.mass == 3, R.linkCount)", "true\t9\n");
  save(box, "", "GameObject { name = 'r', Rope2D { segments = 0 } }", RELOAD_FAILED);
  save(box, "", "GameObject { name = 'r', Rope2D { segments = 12 } }", RELOAD_APPLIED);
  expect(box, "print(R.linkCount)", "12\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      sandbox_test(only_what_differs_is_applied),
      sandbox_test(siblings_match_by_key_then_content_then_name_then_order),
      sandbox_test(script_values_and_references_follow_edits_alone),
      sandbox_test(a_patch_that_fails_is_undone),
      sandbox_test(a_save_that_refers_to_what_it_no_longer_places_is_refused),
      sandbox_test(what_a_prefab_made_is_patched_with_the_same_arguments_and_dice),
      sandbox_test(a_scene_can_ask_to_start_over),
      sandbox_test(moving_a_link_restores_its_pinned_chain_and_no_other),
      sandbox_test(an_edit_that_moves_no_body_leaves_the_chain_swinging),
      sandbox_test(a_link_added_to_a_free_chain_joins_it_where_it_is),
      sandbox_test(removing_a_link_closes_the_chain_and_restores_it),
      sandbox_test(an_edited_joint_changes_the_hash_before_anything_moves),
      sandbox_test(a_prefab_is_rearranged_around_where_each_instance_is),
      sandbox_test(a_joint_that_play_connected_dies_with_what_a_save_removes),
      sandbox_test(a_cut_rope_is_retuned_in_place_and_built_anew_for_a_new_shape),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
