// A shortcut has exactly the effects of the function that it stands for.
#include <stdlib.h>

#include "sandbox.h"

// Each tick makes random calls, right and wrong. None is a tail call or made by pcall itself, as those take no
// shortcut.
static const char RANDOM_CALLS[] =
    "local function pick(list) return list[math.random(#list)] end\n"
    "local odd = { 0, -3, 0.25, 1e300, 1 / 0, 0 / 0, '7', 'force', 'acceleration', 'impulse', 'velocityChange',\n"
    "  'Force', 'force\\0', false, vec2(1, 2), vec3(1, 2, 3), { 4, 5 } }\n"
    "local function any() return math.random(8) > 1 and pick(odd) or nil end\n"
    "local names = { 'position', 'velocity', 'mass', 'name', 'type', 'gameObject', 'rotation', 'x', 'z', 'speed',\n"
    "  'normal', 'other', 'addForce', 'nothing', 1 }\n"
    "local Caller = Component { kind = 1 }\n"
    "local subjects, kinds = { vec2(3, 4), vec3(5, 6, 7) }, { Rigidbody2D, Rigidbody3D }\n"
    "function Caller:awake()\n"
    "  for _, v in ipairs { self, self.gameObject, self:getComponent(kinds[self.kind]) } do table.insert(subjects, v) "
    "end\n"
    "end\n"
    "function Caller:onCollisionEnter(hit) table.insert(subjects, hit) end\n"
    "local calls = {\n"
    "  function(it) return { it:addForce(math.random(), math.random()) } end,\n"
    "  function(it) return { it:addForce(math.random(), 1, any()) } end,\n"
    "  function(it) return { it:addForce(math.random(), 1, 2, any()) } end,\n"
    "  function(it) return { it:addForce(any(), any()) } end,\n"
    "  function(it) return { it:addForce(any()) } end,\n"
    "  function(it) return { it.addForce(pick(subjects), 1, 2) } end,\n"
    "  function(it) return { it.addForce() } end,\n"
    "  function(it) local x, y, z = it:getPosition(); return x, y, z end,\n"
    "  function(it) return { it:getVelocity() } end,\n"
    "  function(it) return (it:getComponent(pick(kinds))) end,\n"
    "  function(it) return (it:getComponent(any())) end,\n"
    "  function(it) return it[pick(names)] end,\n"
    "  function(it) return it[pick(names)] end,\n"
    "  function() return (vec2(any(), any())) end,\n"
    "  function() return (vec3(any(), 1, any())) end,\n"
    "}\n"
    "local function show(ok, a, b, c)\n"
    "  if type(a) == 'table' and not getmetatable(a) then a, b, c = table.unpack(a) end\n"
    "  print(ok, type(a) ~= 'function' and a, b, c)\n"
    "end\n"
    "local Driver = Component {}\n"
    "function Driver:fixedUpdate()\n"
    "  for _ = 1, 100 do show(pcall(function() local a, b, c = pick(calls)(pick(subjects)); return a, b, c end)) end\n"
    "  if Time.tick == 20 then Scene.find('doomed'):destroy() end\n"
    "end\n"
    "local function flat(name, x, type) return GameObject { name = name, position = { x, 0 }, CircleCollider2D {},\n"
    "  Rigidbody2D { type = type }, Caller {} } end\n"
    "return Scene { Physics2DSystem { gravity = { 0, 0 } }, Physics3DSystem {}, GameObject { Driver {} },\n"
    "  flat('a', 0, 'dynamic'), flat('doomed', 0.5, 'dynamic'), flat('c', 9, 'kinematic'), flat('d', 19, 'static'),\n"
    "  GameObject3D { Rigidbody3D {}, SphereCollider3D {}, Caller { kind = 2 } } }\n";

typedef struct Outcome {
  char *printed;
  uint64_t hash;
  size_t allocations;
} Outcome;

static Outcome play(Sandbox *box, bool takes_shortcuts) {
  sandbox_start(box, RANDOM_CALLS);
  Vm *vm = &box->game->model.vm;
  if (!takes_shortcuts) memset(&vm->shortcuts, 0, sizeof vm->shortcuts);
  sandbox_step(box, 40);
  return (Outcome){strdup(sandbox_printed(box)), game_hash(box->game), arena_allocation_count(vm->arena)};
}

SANDBOX_TEST(random_calls_give_the_same_results_errors_and_allocations) {
  Outcome quick = play(box, true), plain = play(box, false);
  assert_non_null(strstr(plain.printed, "true\tvec2("));
  assert_non_null(strstr(plain.printed, "false\t"));
  assert_string_equal(quick.printed, plain.printed);
  assert_int_equal(quick.hash, plain.hash);
  assert_int_equal(quick.allocations, plain.allocations);
  free(quick.printed);
  free(plain.printed);
}

int main(void) {
  const struct CMUnitTest tests[] = {sandbox_test(random_calls_give_the_same_results_errors_and_allocations)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
