-- 600 ticks. A dam of 20,000 particles of liquid, 20 m wide and 10 m high, breaks into a tank 30 m wide.
---@param x number
---@param y number
---@param size [number, number]
local function wall(x, y, size) return GameObject { position = { x, y }, BoxCollider2D { size = size } } end

return Scene {
  wall(0, -1, { 40, 2 }),
  wall(-16, 29, { 2, 60 }),
  wall(16, 29, { 2, 60 }),
  GameObject { position = { -5, 5 }, Fluid2D { size = { 20, 10 } } },
}
