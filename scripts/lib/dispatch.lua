-- Calls one callback on a list of scripts. A loop in Lua costs less for each call than one in C.

local reached = 0

---@param list (Script|false)[]
---@param classes table[] Beside the list. A script cannot hold a callback of its own, so only its class is asked.
---@param first integer
---@param last integer
---@param name string
---@param dt number
local function callEach(list, classes, first, last, name, dt)
  for position = first, last do
    local script = list[position]
    if script then
      reached = position
      local callback = classes[position][name]
      if callback then callback(script, dt) end
    end
  end
end

---Where the loop was when an error ended it.
---@return integer
local function position() return reached end

return callEach, position
