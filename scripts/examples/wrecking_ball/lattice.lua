---@param from vec3
---@param to vec3
---@param thickness number
---@param color string
local function bar(from, to, thickness, color)
  return GameObject3D {
    position = from:lerp(to, 0.5),
    rotation = quat.lookAt(to - from),
    BoxCollider3D { size = { thickness, thickness, from:distance(to) } },
    ShapeRenderer { color = color },
  }
end

---A square girder along x: four long bars, with a zigzag of braces on each face.
---@param from number
---@param to number
---@param width number
---@param color string
local function lattice(from, to, width, color)
  local bars, bays = {}, math.floor((to - from) / width / 1.3)
  for face = 0, 3 do
    local turn = quat.euler(face * math.pi / 2, 0, 0)
    ---@param bay integer
    ---@param edge integer Even and odd numbers are the face's two edges.
    local function node(bay, edge)
      return turn * vec3(from + (to - from) * bay / bays, width / 2, (edge % 2 - 0.5) * width)
    end
    bars[#bars + 1] = bar(node(0, 0), node(bays, 0), 0.13, color)
    for bay = 1, bays do
      bars[#bars + 1] = bar(node(bay - 1, bay - 1), node(bay, bay), 0.07, color)
    end
  end
  return bars
end

return lattice
