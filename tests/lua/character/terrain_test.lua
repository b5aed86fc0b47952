local course = require "course"
local TAN30 = math.tan(math.rad(30))

course.test("stands still on 30 degrees", function(t, run)
  local slope = course.slope(30, run.side)
  local character = run.land(10, 10 * TAN30 + 0.5)
  local start = run.at()
  run.stayGrounded(300)
  t:near(run.at(), start, 1e-6)
  t:near(start.x, 10, 1e-9)
  t:near(character.groundNormal, { -run.side / 2, math.sqrt(3) / 2 }, 1e-5)
  t:equal(character.ground, slope)
end)

course.test("stays grounded and keeps its speed down and up 30 degrees", function(t, run)
  course.floor()
  course.slope(30, run.side)
  for _, speed in ipairs(course.SPEEDS) do
    run.land(speed / 2, speed / 2 * TAN30 + 0.5)
    for _, way in ipairs { -1, 1 } do
      run.walk(way * speed)
      run.stayGrounded(60)
      t:near(run.at().x, way * speed / 2, 0.01, "at " .. speed)
    end
  end
end)

course.test("stays grounded over a crest at the limit", function(t, run)
  course.floor()
  Scene.spawn(GameObject { PolygonCollider2D { points = { { -2, 0 }, { 2, 0 }, { 0, 2 } } } })
  for _, speed in ipairs { 2, 8, 40 } do
    run.land(-4, 0)
    run.walk(speed)
    run.stayGrounded(480 // speed)
    t:near(run.at(), { 4, 0 }, 0.02, "at " .. speed)
  end
end)

course.test("does not climb 50 degrees, and slides down it", function(t, run)
  course.floor()
  course.slope(50, run.side)
  for _, speed in ipairs(course.SPEEDS) do
    run.land(-0.42, 0)
    run.walk(speed)
    run.stayGrounded(90)
    t:near(run.at().y, 0, 0.003, "at " .. speed)
    local character = run.spawn(2, 3)
    run.walk(speed)
    t:step(20)
    t:that(not character.grounded)
    t:step(100)
    t:that(character.grounded)
    t:near(run.at().y, 0, 0.003, "slid at " .. speed)
  end
end)

for _, step in ipairs { { height = 0.29, reached = 0.29 }, { height = 0.35, reached = 0 } } do
  course.test(("a step of %g m leaves it at %g m"):format(step.height, step.reached), function(t, run)
    course.floor()
    course.block(0, run.side * 100, 0, step.height)
    for _, speed in ipairs { 0.02, 0.3, 1, 8, 40, 300 } do
      run.land(-0.45, 0)
      run.walk(speed)
      run.stayGrounded(math.ceil(60 / speed) + 3)
      t:near(run.at().y, step.reached, 0.002, "at " .. speed)
      t:equal(run.at().x > 0, step.reached > 0, "at " .. speed)
    end
  end)
end

course.test("runs up and down stairs", function(t, run)
  course.floor()
  for i = 1, 8 do
    course.block(run.side * i * 0.45, run.side * 50, (i - 1) * 0.25, i * 0.25)
  end
  for _, speed in ipairs { 2, 8, 20 } do
    run.land(-1, 0)
    run.walk(speed)
    run.stayGrounded(360 // speed)
    t:near(run.at(), { 5, 2 }, 0.1, "up at " .. speed)
    run.walk(-speed)
    run.stayGrounded(360 // speed)
    t:near(run.at(), { -1, 0 }, 0.1, "down at " .. speed)
  end
end)

course.test("falls freely while pressing on a wall of tiles", function(t, run)
  for y = -10, 3, 0.5 do
    course.block(0, run.side, y, y + 0.5)
  end
  for _, speed in ipairs(course.SPEEDS) do
    local character = run.spawn(-0.4, 0)
    run.walk(speed)
    t:step(60)
    t:near(run.at().y, -9.81 / 2, 1e-4, "at " .. speed)
    t:near(character.velocity.y, -9.81, 1e-6)
  end
end)

course.test("does not catch on seams, even with no steps", function(t, run)
  for x = -2, 42, 0.5 do
    course.block(run.side * x, run.side * (x + 0.5), -0.5, 0)
    course.block(run.side * x, run.side * (x + 0.5), 1.6, 2)
  end
  for _, speed in ipairs(course.SPEEDS) do
    run.land(0.08, 0, { stepHeight = 0 })
    run.walk(speed)
    run.stayGrounded(60)
    t:near(run.at(), { 0.08 + speed, 0 }, 1e-4)
  end
end)

course.test("walks off a ledge, and jumps as high as it should", function(t, run)
  course.floor()
  course.block(0, -run.side * 5, 0, 1)
  local character = run.land(-1, 1)
  run.walk(4)
  t:step(27)
  t:that(not character.grounded)
  t:equal(character.groundNormal, nil)
  t:step(40)
  character:jump(9.81 / 2)
  t:step(30)
  t:near(run.at().y, 9.81 / 8, 1e-3)
end)

course.test("a ceiling ends a jump, and a thin wall any run", function(t, run)
  course.floor()
  local ceiling = course.block(-9, 9, 2, 3)
  local wall = course.block(run.side * 3, run.side * 3.01, 0, 2)
  local character = run.land(0, 0)
  character:jump(100)
  t:step()
  t:near(run.at().y, 0.4, 1e-3)
  t:equal(character.velocity.y, 0)
  t:equal(character:getContacts()[1].other, ceiling)
  run.walk(1000)
  t:step()
  t:between(run.at().x, 2.59, 2.86)
  local hit = character:getContacts()[1]
  t:equal(hit.other, wall)
  t:near(hit.normal, { -run.side, 0 })
  t:near(hit.speed, 1000)
end)

course.test("stands in a notch between two steep slopes", function(t, run)
  course.slope(60, 1)
  course.slope(60, -1)
  local character = run.land(0.3, 3)
  run.stayGrounded(60)
  t:equal(character.velocity.y, 0)
end)

course.test("is pushed out of a floor of tiles, straight up", function(t, run)
  for x = -2, 2 do
    course.block(x, x + 1, -1, 0)
  end
  run.spawn(0.37, -0.2)
  t:step()
  t:near(run.at(), { 0.37, 0 }, 1e-3)
end)

course.test("keeps within the world's bounds", function(t, run)
  Physics2D.bounds = { min = { -3, 0 }, max = { 3, 9 } }
  local character = run.land(0, 2)
  run.walk(40)
  run.stayGrounded(30)
  t:between(run.at().x, 2.599, 2.851)
  t:near(run.at().y, 0, 1e-3)
  t:equal(character.ground, nil)
end)
