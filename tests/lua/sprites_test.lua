local SHEET, TALL = "fixtures/sheet.png", "fixtures/tall.png" -- 64 by 16 pixels, and 8 by 16

local function spawn(options)
  options.image, options.grid = options.image or SHEET, options.grid or { 4, 2 }
  return Scene.spawn(GameObject { SpriteRenderer(options) }):getComponent(SpriteRenderer)
end

-- The frame in each of the next ticks.
local function frames(t, sprite, ticks)
  local seen = {}
  for i = 1, ticks do
    t:step()
    seen[i] = sprite.frame
  end
  return table.concat(seen, " ")
end

local function draw(t, f)
  local Painter = System {}
  function Painter:draw(g) f(g) end
  t:load(Scene { Painter {} })
  t:step()
end

test("a sprite is 1 m high and of its frame's shape, unless its size is set", function(t)
  local sprite = spawn { grid = { 1, 1 } }
  t:equal(sprite.size, { 4, 1 })
  sprite.grid = { 8, 1 }
  t:equal(sprite.size, { 0.5, 1 })
  sprite.size = { 2, 3 }
  t:equal(sprite.size, { 2, 3 })
  sprite.size, sprite.grid = nil, { 1, 1 }
  sprite.image = "./fixtures/../" .. TALL
  t:equal(sprite.size, { 0.5, 1 })
  t:equal(sprite.image, TALL)
end)

test("an animation loops on simulated time", function(t)
  local sprite = spawn { animation = { 3, 5 }, fps = 30 }
  t:equal(frames(t, sprite, 8), "3 3 4 4 5 5 3 3")
  t:equal(sprite.finished, false)
end)

test("it keeps its pace at any tick rate, without drifting", function(t)
  for _, rate in ipairs { 30, 50, 240 } do
    t:load(Scene { tickRate = rate })
    t:step()
    local sprite = spawn { animation = { 1, 7 }, fps = 10 }
    t:step(10 * rate - 1)
    t:equal(sprite.frame, 99 % 7 + 1)
    t:equal(frames(t, sprite, 1), tostring(100 % 7 + 1))
  end
end)

test("without loop it stays on its last frame, and finishes when that has had its time", function(t)
  local sprite = spawn { animation = { 1, 2 }, fps = 30, loop = false }
  t:equal(frames(t, sprite, 4), "1 1 2 2")
  t:equal(sprite.finished, false)
  t:equal(frames(t, sprite, 3), "2 2 2")
  t:equal(sprite.finished, true)
  sprite.frame = 1
  t:equal(sprite.finished, false)
  t:equal(frames(t, sprite, 2), "1 2")
end)

test("the same animation plays on, another starts afresh, and none holds the frame", function(t)
  local sprite = spawn { animation = { 1, 4 }, frame = 2, fps = 60 }
  t:equal(frames(t, sprite, 2), "2 3")
  sprite.animation = { 1, 4 }
  t:equal(frames(t, sprite, 1), "4")
  sprite.animation = { 3, 8 }
  t:equal(sprite.frame, 3)
  t:equal(frames(t, sprite, 2), "4 5")
  sprite.animation = nil
  t:equal(frames(t, sprite, 2), "5 5")
end)

test("changing fps or loop makes no jump", function(t)
  local sprite = spawn { animation = { 1, 4 }, fps = 60 }
  t:step(6)
  sprite.fps, sprite.loop = 30, false
  t:equal(frames(t, sprite, 7), "2 3 3 4 4 4 4")
end)

test("it stands still while disabled or paused", function(t)
  local sprite = spawn { animation = { 1, 8 }, fps = 60 }
  t:step(2)
  sprite.gameObject.active = false
  t:equal(frames(t, sprite, 3), "2 2 2")
  sprite.gameObject.active = true
  Time.paused = true
  t:equal(frames(t, sprite, 3), "3 3 3")
end)

test("a smaller grid gives up the frames that it lacks", function(t)
  local sprite = spawn { animation = { 5, 8 } }
  sprite.grid = { 2, 1 }
  t:equal(sprite.animation, nil)
  t:equal(sprite.frame, 1)
end)

test("a mistake names its key and changes nothing", function(t)
  local sprite = spawn { frame = 2 }
  t:raises(function() sprite.frame = 9 end, "frame cannot be set: the grid does not have that many frames")
  t:raises(function() sprite.frame = 0 end, "frame must be between")
  t:raises(function() sprite.animation = { 7, 9 } end, "animation cannot be set")
  t:raises(function() sprite.animation = { 1.5, 2 } end, "whole numbers")
  t:raises(function() sprite.grid = { 0, 1 } end, "grid must be between")
  t:raises(function() sprite.image = "gone.png" end, "cannot load the image 'gone.png'")
  t:equal({ sprite.image, sprite.frame, sprite.grid }, { SHEET, 2, vec2(4, 2) })
  t:raises(function() spawn { frame = 9 } end, "frame cannot be used")
end)

test("an image must be one, and within the project", function(t)
  for path, reason in pairs {
    ["fixtures/level.lua"] = "damaged",
    ["fixtures"] = "not a plain file",
    ["../sheet.png"] = "outside the project",
  } do
    local message = t:raises(function() return SpriteRenderer { image = path } end, reason)
    t:contains(message, "sprites_test.lua:")
    t:contains(message, path)
  end
end)

test("g:image and fonts refuse what they cannot draw", function(t)
  for part, mistake in pairs {
    ["cannot load the image 'gone.png'"] = function(g) g:image("gone.png", 0, 0, 1, 1) end,
    ["has no frame 3"] = function(g) g:image(SHEET, 0, 0, 1, 1, { grid = { 2, 1 }, frame = 3 }) end,
    ["whole numbers"] = function(g) g:image(SHEET, 0, 0, 1, 1, { grid = { 0.5, 1 } }) end,
    ["cannot load the font 'fixtures/sheet.png'"] = function(g) g:text("a", 0, 0, { font = SHEET }) end,
  } do
    t:raises(function() draw(t, mistake) end, part)
  end
end)
