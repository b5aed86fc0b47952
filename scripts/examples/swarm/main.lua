-- Ten thousand bodies, each with a script and an animated sprite. Try `--set count=2000` on a slow machine.
local Beacon = require "beacon"
local Mote = require "mote"

local COUNT = Scene.params.count or 10000
local CORNER = vec2(80, 42)
local SIZE = 0.56

---Through the hues as `turn` goes from 0 to 1.
---@param turn number
---@return Color
local function rainbow(turn)
  local function channel(phase) return 0.62 + 0.38 * math.cos(2 * math.pi * (turn - phase)) end
  return { channel(0), channel(1 / 3), channel(2 / 3) }
end

---@param position vec2
---@param round boolean
---@return Description
local function mote(position, round)
  return GameObject {
    tag = "mote",
    position = position,
    Rigidbody2D { velocity = vec2(6, 0):rotated(math.random() * 2 * math.pi) },
    round and CircleCollider2D { radius = SIZE / 2, restitution = 0.9, friction = 0 }
      or BoxCollider2D { size = { SIZE, SIZE }, restitution = 0.9, friction = 0 },
    -- Circles and boxes are rows of one sheet, so the whole swarm is drawn together.
    SpriteRenderer {
      image = "motes.png",
      grid = { 4, 2 },
      animation = round and { 1, 4 } or { 5, 8 },
      fps = 4 + math.random() * 6,
      size = { SIZE, SIZE },
      color = rainbow(position:angle() / (2 * math.pi)),
    },
    Mote {},
  }
end

local motes = {}
local columns = math.ceil(math.sqrt(COUNT * CORNER.x / CORNER.y))
local rows = math.ceil(COUNT / columns)
for i = 0, COUNT - 1 do
  local x, y = (i % columns + 0.5) / columns, (i // columns + 0.5) / rows
  motes[i + 1] = mote(vec2((2 * x - 1) * CORNER.x, (2 * y - 1) * CORNER.y), math.random() < 0.5)
end

return Scene {
  Window { title = "Swarm" },
  Camera { position = { 0, -2.5 }, height = 92, background = "#0c0e1c" },
  Physics2DSystem { gravity = { 0, 0 }, sleep = false, bounds = { min = -CORNER, max = CORNER } },
  motes,
  Beacon { caption = COUNT .. " scripted sprites" },
}
