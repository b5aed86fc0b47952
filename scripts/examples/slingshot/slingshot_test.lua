local Block = require "play.block"
local Aim = require "play.aim"
local Round = require "play.round"
local levels = require "levels"
local progress = require "progress"

-- For each level, shots that win it, as degrees and power.
local SOLUTIONS = { { { 8, 0.88 } }, { { 70, 0.8 } }, { { 20, 0.9 }, { 65, 0.61 } } }

-- Each case starts as a new player. What a test writes is thrown away, so the real save is only hidden.
local SAVE = "progress.sav"
Files.save(SAVE, {})

local function shows(t, label)
  for _, widget in ipairs(t:widgets()) do
    if widget.label == label then return true end
  end
  return false
end

local function waitFor(t, label)
  t:stepUntil(function() return shows(t, label) end, 1200)
  t:step(30) -- for it to slide or fade in
end

local function start(t, level)
  t:load("main.lua", { level = level })
  t:step(30)
end

local function aim() return Scene.find("sling"):getComponent(Aim) end

local function fling(t, degrees, power)
  local pull = vec2(170 * power, 0):rotated(math.rad(degrees))
  t:movePointer(640, 300)
  t:hold "mouse1"
  t:step()
  t:movePointer(640 - pull.x, 300 + pull.y)
  t:step()
  t:release "mouse1"
  t:step()
end

local function play(t, shots)
  for _, shot in ipairs(shots) do
    fling(t, shot[1], shot[2])
    t:step(360)
  end
end

local function hold(t, button, ticks)
  t:hold(button)
  t:step(ticks)
  t:release(button)
end

test("the mouse plays from the title to the last level, and every star is saved", function(t)
  start(t)
  t:click "Play"
  waitFor(t, "Choose a level")
  t:click(levels[1].name)
  for number, shots in ipairs(SOLUTIONS) do
    waitFor(t, "Pause")
    t:equal(Scene.getSystem(Round).number, number)
    play(t, shots)
    waitFor(t, "Retry")
    t:equal(Scene.getSystem(Round).outcome, "won", levels[number].name)
    t:click(number < #levels and "Next" or "Levels")
  end
  waitFor(t, "Choose a level")
  t:equal(Files.load(SAVE).stars, { 3, 3, 3 })
  t:equal(t:warnings(), "")
end)

for device, buttons in pairs {
  keys = { choose = "space", lower = "down", pull = "right" },
  pad = { choose = "pad.a", lower = "pad.dpdown", pull = "pad.dpright" },
} do
  test("the first level can be reached, won and left with the " .. device .. " alone", function(t)
    start(t)
    t:press(buttons.choose)
    waitFor(t, "Choose a level")
    t:press(buttons.choose)
    waitFor(t, "Pause")
    hold(t, buttons.lower, 36)
    hold(t, buttons.pull, 37)
    t:press(buttons.choose)
    waitFor(t, "Next")
    t:press(buttons.choose)
    waitFor(t, "Pause")
    t:equal(Scene.getSystem(Round).number, 2)
  end)
end

test("the stick aims, and the shot leaves that way with a rumble", function(t)
  start(t, 1)
  t:moveAxis("pad.lefty", 1)
  t:moveAxis("pad.leftx", 1)
  t:step(200)
  t:near(aim().angle, math.rad(85))
  t:equal(aim().power, 1)
  t:press "pad.a"
  t:step()
  t:near(Scene.findAll("ember")[1]:getComponent(Rigidbody2D).velocity:angle(), math.rad(85), 0.01)
  t:equal(#t:rumbles(), 1)
end)

test("a click with no pull throws nothing", function(t)
  start(t, 1)
  fling(t, 0, 0.05)
  t:equal(Scene.getSystem(Round):shots(), 0)
end)

for number, level in ipairs(levels) do
  test(level.name .. " stands until it is hit", function(t)
    start(t, number)
    t:step(240)
    t:equal(Scene.getSystem(Round).score, 0)
    for _, block in ipairs(Scene.findAll "block") do
      t:near(block.rotation, 0, 0.01)
    end
  end)
end

test("a big hit slows time and scatters debris, and both pass", function(t)
  start(t, 1)
  fling(t, 20, 0.7)
  t:stepUntil(function() return Time.scale < 0.2 end)
  t:equal(#Camera.effects, 1)
  t:stepUntil(function() return #Scene.findAll "debris" > 0 end)
  t:stepUntil(function() return Time.scale == 1 and #Scene.findAll "debris" == 0 end, 900)
  t:equal(#Camera.effects, 0)
end)

test("glass shatters into pieces that add up to the block, and then go", function(t)
  start(t, 1)
  local block = Scene.spawn(Block.on(0, 8, 0.4, 2, "glass"))
  local mass = block:getComponent(Rigidbody2D).mass
  block:send("hurt", 100)
  t:that(not block.valid)
  local pieces = Scene.findAll "debris"
  t:between(#pieces, 6, 10)
  for _, piece in ipairs(pieces) do
    mass = mass - piece:getComponent(Rigidbody2D).mass
  end
  t:near(mass, 0, 1e-5)
  t:stepUntil(function() return #Scene.findAll "debris" == 0 end)
end)

test("pausing holds a shot in the air, by button, key or pad", function(t)
  start(t, 1)
  fling(t, 80, 1)
  local ember = Scene.findAll("ember")[1]
  for _, pause in ipairs {
    function() t:click "Pause" end,
    function() t:press "escape" end,
    function() t:press "pad.start" end,
  } do
    pause()
    t:step(2)
    local position = ember.position
    t:step(20)
    t:equal(ember.position, position)
    t:click "Resume"
    t:step(5)
    t:that(ember.position.y > position.y)
  end
  t:equal(Scene.getSystem(Round):shots(), 1)
end)

test("Restart in the pause menu gives a new round that is running", function(t)
  start(t, 2)
  fling(t, 80, 1)
  t:click "Pause"
  t:click "Restart"
  waitFor(t, "Pause")
  t:equal({ Scene.getSystem(Round).number, Scene.getSystem(Round):shots(), Time.paused }, { 2, 0, false })
end)

test("running out of embers loses, saves nothing, and offers another try", function(t)
  start(t, 1)
  for _ = 1, levels[1].embers do
    fling(t, -30, 0.3)
    t:step(90)
  end
  waitFor(t, "Out of embers")
  t:equal(Files.load(SAVE), {})
  t:click "Retry"
  waitFor(t, "Pause")
  t:equal(Scene.getSystem(Round):shots(), 0)
end)

test("a shot over par costs a star, and a worse result leaves a better one saved", function(t)
  Files.save(SAVE, { stars = { 3 } })
  start(t, 1)
  play(t, { { 85, 0.3 }, { 85, 0.3 }, SOLUTIONS[1][1] })
  waitFor(t, "Next")
  t:equal(Scene.getSystem(Round).stars, 2)
  t:equal(Files.load(SAVE).stars[1], 3)
end)

test("a win scores the embers that are left", function(t)
  start(t, 1)
  fling(t, table.unpack(SOLUTIONS[1][1]))
  local round, before = Scene.getSystem(Round), 0
  while round.outcome == "playing" and Time.now < 20 do
    before = round.score
    t:step()
  end
  t:equal(round.score - before, 3 * 1500)
end)

test("saved stars open the next level, and no more", function(t)
  Files.save(SAVE, { stars = { 2 } })
  start(t)
  t:click "Play"
  waitFor(t, "Choose a level")
  t:click(levels[3].name)
  t:step(30)
  t:click(levels[2].name)
  waitFor(t, "Pause")
  t:equal(Scene.getSystem(Round).number, 2)
  t:equal(progress.stars, { 2, 0, 0 })
end)

test("options apply at once, and come back in the next run", function(t)
  start(t)
  t:click "Options"
  t:slide("Volume", 0.5)
  t:slide("Music", 0.25)
  t:click "Fullscreen"
  t:near(Audio.volume, 0.5, 0.01)
  t:click "Done"
  Audio.volume, Audio.musicVolume, Window.fullscreen = 1, 1, false
  start(t)
  t:near(Audio.volume, 0.5, 0.01)
  t:near(Audio.musicVolume, 0.25, 0.01)
  t:equal(Window.fullscreen, true)
end)

test("Quit ends the game", function(t)
  start(t)
  t:click "Quit"
  t:equal(t:exitCode(), 0)
end)

test("a damaged save starts a new game", function(t)
  Files.write(SAVE, "PerigeeSave { version = 1, value = { sta")
  start(t)
  t:contains(t:output(), "The save is damaged")
  t:equal(progress.stars, { 0, 0, 0 })
  t:that(shows(t, "Play"))
end)

test("nonsense in a save is ignored", function(t)
  Files.save(SAVE, { stars = { 2, "many", 99 }, volume = 0 / 0, musicVolume = {} })
  start(t)
  t:equal(progress.stars, { 2, 0, 0 })
  t:near(Audio.volume, 0.8)
end)
