-- Leaves on `self`, where the hash finds them, the numbers that scripts can read back from text, views, tweens and
-- emitters.
local TEXTS = {
  "AVATAR office",
  "مرحبا بالعالم",
  "go שלום 123 עולם on",
  "e\u{301}\u{323} \xff 😀",
  "two\nlines",
}
local FAMILIES = { "Quad", "Cubic", "Quart", "Quint", "Sine", "Expo", "Circ", "Back", "Elastic", "Bounce" }

local Reader = Component {}

function Reader:start()
  self.eased = {}
  for _, family in ipairs(FAMILIES) do
    for _, direction in ipairs { "in", "out", "inOut" } do
      local target = { value = 0 }
      self.eased[#self.eased + 1] = target
      self:tween(target, 1, { value = 1 }, { ease = direction .. family })
    end
  end
  self:tween(Time, 1, { scale = 0.3 }, { unscaled = true })
  self:tween(Camera, 1, { rotation = 2 })
end

function Reader:drawUI(g)
  local results = { self:getComponent(ParticleEmitter2D).count, Camera.toScreen(1, 2), Camera.toWorld(3, 4), Time.now }
  for _, text in ipairs(TEXTS) do
    results[#results + 1] = { g:measure(text, { size = 5 + 60 * math.random(), wrap = 400 * math.random() }) }
  end
  -- Checkpoints are some ticks apart.
  self.ticks = self.ticks or {}
  self.ticks[Time.tick % 10] = results
end

local ball = GameObject { Rigidbody2D {}, ParticleEmitter2D { rate = 777, lifetime = { 0.1, 0.5 } }, Reader {} }

return Scene { Camera { follow = ball, smoothing = 0.3 }, ball }
