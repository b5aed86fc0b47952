-- How much a collision hurts.
local impact = {}

local HARMLESS = 1.5 -- m/s, so that a tower can settle and sway

---The change of speed that the hit forces on the body. A light thing therefore barely marks a heavy one.
---@param body Rigidbody2D
---@param hit Hit
---@return number damage In metres per second.
function impact.damage(body, hit)
  local share = hit.body and hit.body.mass / (hit.body.mass + body.mass) or 1
  local damage = hit.speed * share
  return damage > HARMLESS and damage or 0
end

---The step has already bounced the ember off what it broke. This gives most of its speed back, so it smashes through.
---@param hit Hit
function impact.giveWay(hit)
  if hit.other.tag == "ember" and hit.body then
    hit.body.velocity = hit.body.velocity:lerp(hit.relativeVelocity, 0.6)
  end
end

return impact
