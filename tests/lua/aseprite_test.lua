local HERO = "fixtures/hero.json" -- its four frames last 50, 100, 150 and 50 ms

-- The clock does not advance in the first tick.
local function afterOneTick(name, case)
  test(name, function(t)
    t:step()
    case(t)
  end)
end

local function spawn(options)
  options.image = options.image or HERO
  return Scene.spawn(GameObject { SpriteRenderer(options) }):getComponent(SpriteRenderer)
end

-- The frame now and after each further 50 ms, with a dot wherever it has finished.
local function frames(t, sprite, count)
  local seen = {}
  for i = 1, count do
    seen[i] = sprite.frame .. (sprite.finished and "." or "")
    t:step(3)
  end
  return table.concat(seen)
end

afterOneTick("a tag plays in its direction, and each frame for its duration", function(t)
  for tag, expected in pairs {
    run = "1223331223331223",
    back = "3332213332213332",
    swing = "1223334333221223",
    ["swing back"] = "4333223334333223",
    still = "4444444444444444",
  } do
    t:equal(frames(t, spawn { animation = tag }, 16), expected)
  end
end)

afterOneTick("a frame changes in the very tick in which it is due", function(t)
  local sprite = spawn { animation = "run" }
  for _ = 1, 100 do
    t:step(17)
    t:equal(sprite.frame, 3)
    t:step(1)
    t:equal(sprite.frame, 1)
  end
end)

afterOneTick("a tag with repeats finishes whatever loop is", function(t)
  for _, loop in ipairs { true, false } do
    t:equal(frames(t, spawn { animation = "twice", loop = loop }, 8), "1221222.2.")
    t:equal(frames(t, spawn { animation = "three ways", loop = loop }, 16), "122333221223333.3.")
  end
end)

afterOneTick("without loop, a tag plays once, and ping-pong once each way", function(t)
  t:equal(frames(t, spawn { animation = "back", loop = false }, 8), "3332211.1.")
  t:equal(frames(t, spawn { animation = "swing", loop = false }, 15), "12233343332211.1.")
end)

afterOneTick("turning loop off lets the round finish", function(t)
  local sprite = spawn { animation = "run" }
  t:step(2 * 18 + 6)
  sprite.loop = false
  t:equal(frames(t, sprite, 5), "23333.")
end)

afterOneTick("fps scales the durations, and a range has them too", function(t)
  t:equal(frames(t, spawn { animation = "run", fps = 5 }, 13), "1122223333331")
  t:equal(frames(t, spawn { animation = { 2, 4 } }, 8), "22333422")
end)

afterOneTick("the same tag plays on, another starts afresh, and none holds the frame", function(t)
  local sprite = spawn { animation = "run" }
  t:step(3)
  sprite.animation = "run"
  t:equal({ sprite.animation, sprite.frame }, { "run", 2 })
  sprite.animation = "back"
  t:equal(frames(t, sprite, 3), "333")
  sprite.animation = nil
  t:equal(frames(t, sprite, 3), "222")
  t:equal(sprite.animation, nil)
  sprite.animation = { 3, 4 }
  t:equal({ sprite.animation[1], sprite.animation[2] }, { 3, 4 })
end)

afterOneTick("frame jumps within a tag, or else to its start", function(t)
  local sprite = spawn { animation = "back", frame = 2 }
  t:equal(frames(t, sprite, 4), "2213")
  sprite.frame = 1
  t:equal(frames(t, sprite, 2), "13")
  sprite.frame = 4
  t:equal(frames(t, sprite, 4), "3332")
end)

afterOneTick("a tag waits while the image has none of its name", function(t)
  local sprite = spawn { animation = "back" }
  sprite.image = "fixtures/tall.png"
  sprite.flipX = true
  t:equal(frames(t, sprite, 3), "111")
  sprite.image = HERO
  t:equal(frames(t, sprite, 4), "2213")
end)

afterOneTick("the size is that of the untrimmed frame", function(t) t:equal(spawn({}).size, { 2, 1 }) end)

afterOneTick("a tag or frame that the sheet lacks is an error", function(t)
  t:raises(function() spawn { animation = "rnu" } end, "'fixtures/hero.json' has no tag 'rnu'; it has run, back, swing")
  t:raises(function() spawn { frame = 5 } end, "frame cannot be used: 'fixtures/hero.json' has only 4 frames")
  t:raises(function() spawn { image = "fixtures/tall.png", animation = "run" } end, "Aseprite's JSON file")
  local sprite = spawn { animation = "run" }
  t:raises(function() sprite.animation = "rnu" end, "has no tag 'rnu'")
  t:raises(function() sprite.animation = { 4, 5 } end, "has only 4 frames")
  t:equal(sprite.animation, "run")
end)
