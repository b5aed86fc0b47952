local Run = require "run"

local function start(t)
  t:load "main.lua"
  local player = Scene.find "player"
  return player, player:getComponent(CharacterController3D)
end

local function walkTo(t, player, x, z)
  t:stepUntil(function()
    local right, back = x - player.position.x, z - player.position.z
    t:release("w", "a", "s", "d")
    if math.abs(right) > 0.15 then t:hold(right > 0 and "d" or "a") end
    if math.abs(back) > 0.15 then t:hold(back > 0 and "s" or "w") end
    return math.max(math.abs(right), math.abs(back)) <= 0.15
  end, 1200)
end

local function crossByFerry(t, player, character)
  local ferry = Scene.find "ferry"
  walkTo(t, player, 0, -6.5)
  t:near(player.position.y, 1.25 + 0.7, 0.03, "up the stairs")
  t:near(ferry.position.z, -11.6, 1e-6, "the ferry waits for the button")
  walkTo(t, player, 2.2, -7.5)
  walkTo(t, player, 0, -9.5)
  t:stepUntil(function() return ferry.position.z < -16 end)
  t:stepUntil(function() return ferry.position.z > -11.7 end)
  walkTo(t, player, 0, -11.6)
  t:equal(character.ground, ferry)
  t:stepUntil(function() return ferry.position.z < -16.39 end)
  t:near(player.position.z, -16.4, 0.3, "carried across")
  walkTo(t, player, 0, -19)
end

test("the stairs, the ferry and the slope lead to the goal", function(t)
  local player, character = start(t)
  crossByFerry(t, player, character)
  t:hold "w"
  t:press "space"
  t:step(40)
  walkTo(t, player, 0.8, -44)
  t:that(not Scene.getSystem(Run).won)
  walkTo(t, player, 0, -47)
  t:that(Scene.getSystem(Run).won)
  t:near(Camera3D.target, player.position, 5)
end)

test("a fall leads back to the checkpoint, and R to the start", function(t)
  local player, character = start(t)
  crossByFerry(t, player, character)
  t:hold "a"
  t:stepUntil(function() return player.position.y < 0 end)
  t:release "a"
  t:stepUntil(function() return character.grounded end)
  t:near(player.position, { 0, 1.95, -19 }, 0.05)
  t:press "r"
  t:step(2)
  t:near(Scene.find("player").position, { 0, 0.7, 1.5 }, 0.05)
end)

test("marbles knock a player who stands still down the slope", function(t)
  local player = start(t)
  player:teleport(0.8, 5.3, -36)
  t:stepUntil(function() return player.position.z > -35 end, 1200)
  t:contains(table.concat(t:sounds(), " "), "sounds/knock.wav")
end)

test("every marble rolls into the sea", function(t)
  start(t)
  t:step(300)
  local marbles = Scene.findAll "marble"
  t:that(#marbles > 5)
  for _, marble in ipairs(marbles) do
    t:stepUntil(function() return not marble.valid end, 1200)
  end
end)

test("a gamepad's stick walks, as fast as it is pushed", function(t)
  local player = start(t)
  t:moveAxis("pad.lefty", 0.5)
  t:step(60)
  t:near(player.position, { 0, 0.7, 1.5 - 2.5 }, 0.05)
end)
