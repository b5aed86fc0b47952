-- What the 3D tests share.
local lab = {}

lab.G = 10
lab.X, lab.Y, lab.Z, lab.ZERO = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(0, 0, 0)

function lab.begin(t, gravity, tickRate)
  t:load(Scene { tickRate = tickRate or 60, Physics3DSystem { gravity = { 0, -(gravity or lab.G), 0 } } })
end

-- Its top is at y = 0.
function lab.floor(options)
  options = options or {}
  options.size, options.offset = { 400, 1, 400 }, { 0, -0.5, 0 }
  return Scene.spawn(GameObject3D { name = "floor", BoxCollider3D(options) })
end

function lab.body(options)
  local object = Scene.spawn(GameObject3D(options))
  return object:getComponent(Rigidbody3D), object
end

-- A flat mesh of `cells` by `cells` squares, centred on its object.
function lab.grid(cells, size, options)
  options = options or {}
  options.vertices, options.triangles = {}, {}
  for row = 0, cells do
    for column = 0, cells do
      table.insert(options.vertices, { (column - cells / 2) * size, 0, (row - cells / 2) * size })
      local at = #options.vertices
      if row < cells and column < cells then
        table.insert(options.triangles, { at, at + cells + 1, at + 1 })
        table.insert(options.triangles, { at + 1, at + cells + 1, at + cells + 2 })
      end
    end
  end
  return MeshCollider3D(options)
end

function lab.spinMomentum(rb)
  local axes = rb.gameObject.rotation * rb.inertiaRotation
  return axes * (rb.inertia * (axes:inverse() * rb.angularVelocity))
end

function lab.energy(bodies)
  local sum = 0
  for _, rb in ipairs(bodies) do
    sum = sum
      + rb.mass * (rb.velocity:dot(rb.velocity) / 2 - Physics3D.gravity:dot(rb.centerOfMass))
      + lab.spinMomentum(rb):dot(rb.angularVelocity) / 2
  end
  return sum
end

-- The mean time between the moments at which a value rises through zero.
function lab.period(t, ticks, value)
  local crossings, before = {}, value()
  for tick = 1, ticks do
    t:step()
    local now = value()
    if before < 0 and now >= 0 then table.insert(crossings, tick - now / (now - before)) end
    before = now
  end
  t:that(#crossings > 1, "it oscillates")
  return (crossings[#crossings] - crossings[1]) / (#crossings - 1) * Time.dt
end

function lab.allAsleep()
  for _, rb in ipairs(Scene.getComponents(Rigidbody3D)) do
    if not rb.sleeping then return false end
  end
  return true
end

return lab
