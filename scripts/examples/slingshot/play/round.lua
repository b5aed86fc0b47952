local Aim = require "play.aim"
local Sling = require "play.sling"
local bursts = require "look.bursts"

local SPARE_EMBER = 1500 -- points for each one that a win leaves

---One attempt at a level: its score, and whether it has been won or lost.
---@class Round: Script
---@field number integer
---@field level Level
---@field score integer
---@field outcome "playing"|"won"|"lost"
---@field stars integer
local Round = System { number = 1, level = false, score = 0, outcome = "playing", stars = 0 }

---@return boolean
local function isCleared() return #Scene.findAll "gloom" == 0 end

---A tower that is still falling may yet win the level.
---@return boolean
local function isStill()
  for _, body in ipairs(Scene.getComponents(Rigidbody2D)) do
    if body.gameObject.position.y > 0 and body.velocity:length() > 0.3 then return false end
  end
  return #Scene.findAll "ember" == 0
end

function Round:awake() self.sling = Scene.getComponents(Sling)[1] end

function Round:start() self.referee = self:every(0.5, "judge") end

---@return integer
function Round:shots() return self.level.embers - self.sling.embers end

function Round:judge()
  if isCleared() then
    self.stars = math.max(1, 3 - math.max(0, self:shots() - self.level.par))
    if self.sling.embers > 0 then self:addScore(SPARE_EMBER * self.sling.embers, self.sling.gameObject.position) end
    self:finish "won"
  elseif self.sling.embers == 0 and isStill() then
    self:finish "lost"
  end
end

---@param outcome "won"|"lost"
function Round:finish(outcome)
  self.outcome = outcome
  self.referee:cancel()
  self.sling:getComponent(Aim).enabled = false
end

---@param points integer
---@param position vec2
function Round:addScore(points, position)
  self.score = self.score + points
  if points >= 1000 then bursts.points(points, position) end
end

return Round
