local Match = require "match"
local Sub = require "sub"
local reef = require "reef"

local function start(t)
  t:load "main.lua"
  t:step()
  return Scene.find "player1", Scene.find "player2"
end

local function pearlsOf(player) return player:getComponent(Sub).pearls end

test("each pad's left stick moves only its own player", function(t)
  local one, two = start(t)
  local oneStart, twoStart = one.position, two.position
  t:moveAxis("pad1.leftx", -1)
  t:step(30)
  t:that(one.position.x < oneStart.x - 0.5)
  t:equal(two.position, twoStart)
  t:moveAxis("pad2.lefty", 1)
  t:step(30)
  t:that(two.position.y > twoStart.y + 0.5)
  t:near(one.position.y, oneStart.y)
end)

test("W A S D move the first player, and the arrows the second", function(t)
  local one, two = start(t)
  t:hold("w", "a", "down", "right")
  t:step(20)
  t:near(one:getComponent(Rigidbody2D).velocity:normalized(), vec2(-1, 1):normalized())
  t:near(two:getComponent(Rigidbody2D).velocity:normalized(), vec2(1, -1):normalized())
end)

test("each view keeps its player in the middle of its half", function(t)
  local one, two = start(t)
  one.position, two.position = vec2(8, 1), vec2(-2, -0.5)
  t:step(150)
  t:near(one:getComponent(View):toScreen(one.position), { 320, 360 }, 1)
  t:near(two:getComponent(View):toScreen(two.position), { 960, 360 }, 1)
end)

test("hitting a rock rumbles only that player's pad", function(t)
  local _, two = start(t)
  two.position = vec2(4, -3)
  t:press "pad2.a"
  t:step(30)
  local rumbles = t:rumbles()
  t:equal(#rumbles, 1)
  t:equal(rumbles[1].pad, "pad2")
end)

test("a dash into the rival rumbles both pads and steals a pearl", function(t)
  local one, two = start(t)
  two.position, two:getComponent(Sub).pearls = vec2(0, 0.5), 2
  t:press "pad1.a"
  t:step(30)
  t:equal(#t:rumbles(), 2)
  t:equal({ pearlsOf(one), pearlsOf(two) }, { 1, 1 })
end)

test("a pearl counts once, and grows back", function(t)
  local one = start(t)
  one.position = reef.BEDS[1]
  t:step(300)
  t:equal(pearlsOf(one), 1)
  t:stepUntil(function() return pearlsOf(one) == 2 end)
end)

test("the first to eight pearls wins, and they can play again", function(t)
  local _, two = start(t)
  for i = 1, 8 do
    t:equal(Scene.getSystem(Match).winner, false)
    two.position = reef.BEDS[i]
    t:step(3)
  end
  t:equal(Scene.getSystem(Match).winner, two:getComponent(Sub))
  t:step(70)
  t:click "Play again"
  t:equal(pearlsOf(Scene.find "player2"), 0)
  t:equal(Time.paused, false)
end)
