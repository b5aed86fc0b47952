-- Ground to walk on, and a character 1.6 m tall in each shape.
local course = { HALF_HEIGHT = 0.8, SPEEDS = { 0.05, 1, 8, 40 } }

local SHAPES = {
  { "box", BoxCollider2D { size = { 0.8, 1.6 } } },
  { "capsule", CapsuleCollider2D { radius = 0.4, height = 1.6 } },
  { "thin capsule", CapsuleCollider2D { radius = 0.15, height = 1.6 } },
}

local Walker = Component { speed = 0 }

function Walker:fixedUpdate() self:getComponent(CharacterController2D):walk(self.speed) end

-- A box between two x and two y.
function course.block(x1, x2, y1, y2, options, ...)
  local collider = { size = { math.abs(x2 - x1), math.abs(y2 - y1) } }
  for key, value in pairs(options or {}) do
    collider[key] = value
  end
  return Scene.spawn(GameObject { position = { (x1 + x2) / 2, (y1 + y2) / 2 }, BoxCollider2D(collider), ... })
end

function course.floor(options, ...) return course.block(-100, 100, -1, 0, options, ...) end

-- Rises from the origin towards `side`.
function course.slope(degrees, side)
  local top = 100 * math.tan(math.rad(degrees))
  return Scene.spawn(GameObject { PolygonCollider2D { points = { { 0, 0 }, { side * 100, 0 }, { side * 100, top } } } })
end

-- Declares a case for each shape and direction. `run.spawn(x, feet)` makes the character, with x mirrored by
-- `run.side`; `run.walk(speed)` keeps it walking that way, and `run.at()` gives its x and feet in the same terms.
function course.test(name, body)
  for _, shape in ipairs(SHAPES) do
    for side = -1, 1, 2 do
      test(("%s (%s, %s)"):format(name, shape[1], side < 0 and "left" or "right"), function(t)
        local run, object = { side = side }, nil
        function run.spawn(x, feet, options, ...)
          if object then object:destroy() end
          local position = { side * x, feet + course.HALF_HEIGHT }
          object = Scene.spawn(GameObject { position = position, CharacterController2D(options or {}), shape[2], ... })
          return object:getComponent(CharacterController2D)
        end
        function run.walk(speed)
          local walker = object:getComponent(Walker) or object:addComponent(Walker {})
          walker.speed = side * speed
        end
        function run.at() return vec2(side * object.worldPosition.x, object.worldPosition.y - course.HALF_HEIGHT) end
        function run.land(x, feet, ...)
          local character = run.spawn(x, feet, ...)
          t:stepUntil(function() return character.grounded end)
          return character
        end
        function run.stayGrounded(ticks)
          for tick = 1, ticks do
            t:step()
            t:that(object:getComponent(CharacterController2D).grounded, "grounded at tick " .. tick)
          end
        end
        body(t, run)
      end)
    end
  end
end

return course
