local function emitter(options)
  return Scene.spawn(GameObject { ParticleEmitter2D(options) }):getComponent(ParticleEmitter2D)
end

test("an emitter keeps its rate times its lifetime alive, at any rate", function(t)
  for _, rate in ipairs { 7, 100, 12345 } do
    local made = emitter { rate = rate, lifetime = 2 }
    t:step(200)
    t:near(made.count, 2 * rate, 1.5 + rate / 60)
  end
end)

test("a burst happens once, and autoDestroy waits for its last particle", function(t)
  local made = emitter { burst = 40, lifetime = { 0.5, 1 }, autoDestroy = true }
  made.gameObject.name = "burst"
  t:step(25)
  t:equal(made.count, 40)
  t:step(20)
  t:between(made.count, 1, 39)
  t:step(20)
  t:equal(Scene.find "burst", nil)
end)

test("emit adds at once, maxParticles drops the oldest, and clear removes all", function(t)
  local made = emitter { rate = 0, lifetime = 1, maxParticles = 50 }
  made:emit(30)
  t:step(30)
  made:emit(40, 5, 5)
  t:equal(made.count, 50)
  t:step(40)
  t:equal(made.count, 40)
  made:clear()
  t:equal(made.count, 0)
end)

test("particles age with Time.scale, and not in a pause", function(t)
  local made = emitter { burst = 10, lifetime = 1 }
  Time.scale = 0.25
  t:step(200)
  Time.paused = true
  t:step(200)
  t:equal(made.count, 10)
  Time.paused = false
  t:step(50)
  t:equal(made.count, 0)
end)

test("unscaled particles are born and die in a pause", function(t)
  t:step(30)
  local made = emitter { burst = 10, rate = 30, lifetime = 1, unscaled = true }
  Time.paused = true
  t:step(31)
  t:equal(made.count, 25)
  made.rate, made.unscaled = 0, true
  t:equal(made.count, 25)
  t:step(61)
  t:equal(made.count, 0)
  made:emit(5)
  made.unscaled = false
  t:equal(made.count, 0)
end)

test("particles leave the game's random numbers alone", function(t)
  math.randomseed(5)
  local expected = math.random()
  math.randomseed(5)
  emitter({ rate = 500 }):emit(9)
  t:step(10)
  t:equal(math.random(), expected)
end)

test("a shader's uniforms are read, set and tweened as its keys", function(t)
  local shader = Shader("fixtures/tint.glsl", { tint = "#f00" })
  t:equal({ shader.amount, shader.tint[1], shader.tint[2], shader.tint[4] }, { 0, 1, 0, 1 })
  local Host = Component {}
  local object = Scene.spawn(GameObject { Host {}, ShapeRenderer { shader = shader } })
  object:getComponent(Host):tween(shader, 1, { amount = 4 })
  t:step(31)
  t:near(object:getComponent(ShapeRenderer).shader.amount, 2)
end)

test("a wrong uniform is an error that changes nothing", function(t)
  local shader = Shader "fixtures/tint.glsl"
  t:raises(function() shader.amuont = 1 end, "amount")
  t:raises(function() shader { amount = 1, tint = true } end, "tint")
  t:raises(function() Shader "fixtures/none.glsl" end, "none.glsl")
  t:equal(shader.amount, 0)
end)

test("a colour may be short, and a channel that overshoots is clamped", function(t)
  local shape = Scene.spawn(GameObject { ShapeRenderer { color = "#f008" } }):getComponent(ShapeRenderer)
  t:near(shape.color[4], 8 / 15)
  shape.color = { -0.1, 0.5, 2, 1.02 }
  t:equal({ shape.color[1], shape.color[2], shape.color[3], shape.color[4] }, { 0, 0.5, 1, 1 })
  t:raises(function() shape.color = "#ff" end, "colour")
  t:raises(function() shape.color = { 0 / 0, 0, 0 } end, "color")
end)
