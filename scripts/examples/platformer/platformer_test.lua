local Hud = require "hud"
local Player = require "player"

local function start(t, x, y)
  t:load "main.lua"
  local player = Scene.find "player"
  if x then player:teleport(x, y) end
  t:step(5)
  return player, player:getComponent(CharacterController2D), Scene.getSystem(Hud)
end

test("running right gathers coins and crosses the hill without leaving the ground", function(t)
  local player, character, hud = start(t)
  t:hold "d"
  t:stepUntil(function()
    t:that(character.grounded)
    return player.position.x > 18
  end)
  t:equal(hud.coins, 5)
  t:that(Camera.position.x > 15)
  t:contains(table.concat(t:sounds(), " "), "sounds/theme.wav sounds/coin.wav")
end)

test("the ledge behind the start needs a stronger jump", function(t)
  local player, _, hud = start(t)
  local function leap()
    t:hold("a", "space")
    t:step(90)
    t:release("a", "space")
    t:step()
  end
  leap()
  t:near(player.position.y, 3.6, 0.01)
  player:getComponent(Player).jumpSpeed = 16
  leap()
  t:near(player.position.y, 7.6, 0.01)
  t:that(hud.coins > 0)
end)

test("a gamepad runs and jumps", function(t)
  local player, character = start(t)
  t:moveAxis("pad.leftx", 0.5)
  t:hold "pad.a"
  t:step(20)
  t:near(character.velocity.x, 3.5)
  t:that(player.position.y > 5.5)
end)

test("Space jumps up through a plank, and S drops back", function(t)
  local player = start(t, 22.5, 5.6)
  t:hold "space"
  t:step(60)
  t:near(player.position.y, 7.6, 0.01)
  t:press "s"
  t:step(40)
  t:near(player.position.y, 5.6, 0.01)
end)

test("the ferry carries the player over the pit", function(t)
  local player, character = start(t, 29.5, 3.6)
  t:step(145)
  t:equal(character.ground.name, "ferry")
  t:near(player.position.x, 35.5, 0.05)
end)

test("landing on a slime squashes it, and meeting one hurts", function(t)
  local player, _, hud = start(t)
  local slimes = Scene.findAll "slime"
  player:teleport(slimes[1].worldPosition + vec2(-0.2, 1.2))
  t:step(30)
  t:that(not slimes[1].valid)
  t:equal(hud.lives, 3)
  player:teleport(slimes[2].worldPosition.x - 2, 3.6)
  t:step(90)
  t:equal(hud.lives, 2)
end)

test("slimes keep to their own ground", function(t)
  start(t)
  for _ = 1, 20 do
    t:step(60)
    for _, slime in ipairs(Scene.findAll "slime") do
      t:near(slime.worldPosition.y, 3.4, 0.01)
    end
  end
end)

test("three falls end the game, and R starts it again", function(t)
  local player, _, hud = start(t)
  for _ = 1, 3 do
    player:teleport(32, 0)
    t:step(30)
  end
  t:equal(hud.message, "Game over")
  t:press "r"
  t:step(2)
  t:equal(Scene.getSystem(Hud).lives, 3)
  t:that(not Time.paused)
end)

test("at the flag, the button starts the game again and the jump key does not", function(t)
  local _, _, hud = start(t, 61.5, 7.6)
  t:step(40)
  t:press "space"
  t:step(2)
  t:equal(Scene.getSystem(Hud), hud)
  t:equal(hud.message, "You made it!")
  t:click "Play again"
  t:equal(Scene.getSystem(Hud).message, false)
end)

test("the level can be played from the start to the flag without losing a life", function(t)
  local player, character, hud = start(t)
  local function waitFor(lift, position)
    t:stepUntil(function() return (Scene.find(lift).position - position):length() < 0.1 end)
  end
  local function runTo(x)
    t:hold "d"
    t:stepUntil(function()
      local slime = Physics2D.raycast(player.position, { 1, 0 }, 2.5, { layers = { "slime" } })
      if slime and character.grounded then t:hold "space" end
      if character.velocity.y < 0 then t:release "space" end
      return player.position.x > x or hud.message
    end)
    t:release "d"
  end
  runTo(27)
  waitFor("ferry", vec2(29.5, 2.8))
  runTo(29.5)
  waitFor("ferry", vec2(35.5, 2.8))
  runTo(48.3)
  waitFor("elevator", vec2(50.5, 2.8))
  runTo(50.5)
  waitFor("elevator", vec2(50.5, 6.8))
  runTo(62)
  t:equal(hud.message, "You made it!")
  t:equal(hud.lives, 3)
end)
