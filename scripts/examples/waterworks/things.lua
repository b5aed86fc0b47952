-- What can be cut. Pieces have no scripts, so these get their looks from renderers alone.
local looks = require "looks"

local things = {}

---A plank that is nailed to the world near `to`. Its other end needs something to rest on.
---@param name string
---@param from vec2
---@param to vec2
---@return Description
function things.plank(name, from, to)
  local start = vec2(from)
  local span = vec2(to) - start
  return GameObject {
    name = name,
    tag = "cuttable",
    position = start + span / 2,
    rotation = span:angle(),
    Rigidbody2D {},
    BoxCollider2D { size = { span:length(), 0.2 }, density = 3, ignore = { "frame", "wheel" } },
    ShapeRenderer { color = looks.WOOD, order = 3 },
    HingeJoint2D { anchor = { span:length() / 2 - 0.3, 0 } },
  }
end

---@param name string
---@param position vec2
---@param joint? Description
---@return Description
function things.crate(name, position, joint)
  return GameObject {
    name = name,
    tag = "cuttable",
    position = position,
    Rigidbody2D {},
    BoxCollider2D { size = { 1, 1 }, density = 0.6 },
    ShapeRenderer { color = "#f0b64a" },
    joint,
  }
end

---@param position vec2
---@return Description
function things.log(position)
  return GameObject {
    name = "log",
    tag = "cuttable",
    position = position,
    Rigidbody2D {},
    CapsuleCollider2D { radius = 0.28, height = 2, density = 0.5 },
    rotation = math.pi / 2,
    ShapeRenderer { color = looks.DARK_WOOD },
  }
end

---@param position vec2
---@return Description
function things.melon(position)
  return GameObject {
    tag = "cuttable",
    position = position,
    Rigidbody2D {},
    CircleCollider2D { radius = 0.5, density = 0.55 },
    ShapeRenderer { color = "#58b552" },
  }
end

return things
