-- Calls one callback on a list of scripts. A loop in Lua costs less for each call than one in C, and less again with
-- the callback's name as a constant, so each has its own.

local reached = 0

---`classes` is beside `list`. A script cannot hold a callback of its own, so only its class is asked.
---@alias CallEach fun(list: (Script|false)[], classes: table[], first: integer, last: integer, dt: number)

---@type table<string, CallEach>
local callEach = {}

function callEach.earlyUpdate(list, classes, first, last, dt)
  for position = first, last do
    local callback, script = classes[position].earlyUpdate, list[position]
    reached = position
    if callback and script then callback(script, dt) end
  end
end

function callEach.fixedUpdate(list, classes, first, last, dt)
  for position = first, last do
    local callback, script = classes[position].fixedUpdate, list[position]
    reached = position
    if callback and script then callback(script, dt) end
  end
end

function callEach.lateUpdate(list, classes, first, last, dt)
  for position = first, last do
    local callback, script = classes[position].lateUpdate, list[position]
    reached = position
    if callback and script then callback(script, dt) end
  end
end

---Where the loop was when an error ended it.
---@return integer
local function position() return reached end

return callEach, position
