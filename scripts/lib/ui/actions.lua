-- Turns keys and gamepads into what a menu understands. Repeats are counted in ticks, so they replay exactly.
local lib = ...

local REPEAT_DELAY, REPEAT_INTERVAL, TYPING_INTERVAL = 0.4, 0.1, 0.04 -- seconds
-- Hysteresis keeps a stick that is held near the threshold from moving the focus again and again.
local STICK_PUSH, STICK_RELEASE = 0.5, 0.35

---@type { name: string, buttons: string[], edits: boolean? }[]
local REPEATING = {
  { name = "up", buttons = { "up", "pad.dpup" } },
  { name = "down", buttons = { "down", "pad.dpdown" } },
  { name = "left", buttons = { "left", "pad.dpleft" }, edits = true },
  { name = "right", buttons = { "right", "pad.dpright" }, edits = true },
  { name = "tab", buttons = { "tab" } },
  { name = "backspace", buttons = { "backspace" }, edits = true },
  { name = "delete", buttons = { "delete" }, edits = true },
}

---@type table<string, number> seconds until each action that is being held repeats
local countdowns = {}
---@type string?
local stick = nil

local actions = {}

---@return string? the direction in which the left stick is pushed
local function readStick()
  local x, y = Input.value "pad.leftx", Input.value "pad.lefty"
  local push = math.max(math.abs(x), math.abs(y))
  if push < STICK_RELEASE then return nil end
  if push < STICK_PUSH then return stick end
  if math.abs(x) > math.abs(y) then return x > 0 and "right" or "left" end
  return y > 0 and "up" or "down"
end

---@param name string
---@param pressed boolean
---@param held boolean
---@param interval number
---@return boolean
local function fires(name, pressed, held, interval)
  local countdown = held and countdowns[name] and countdowns[name] - lib.engine.tickSeconds() or nil
  local repeats = countdown ~= nil and countdown <= 0
  countdowns[name] = pressed and REPEAT_DELAY or repeats and interval or countdown
  return pressed or repeats
end

---What is already held when a menu appears does nothing until it is pressed again.
function actions.startAfresh()
  countdowns, stick = {}, readStick()
end

---Call it once in a tick.
---@param isTyping boolean
---@return table<string, boolean>
function actions.read(isTyping)
  local before = stick
  stick = readStick()
  local fired = { submit = Input.pressed("enter", "kpenter", "pad.a") }
  fired.accept = fired.submit or Input.pressed "space"
  for _, action in ipairs(REPEATING) do
    local pushed = stick == action.name
    local pressed = Input.pressed(table.unpack(action.buttons)) or pushed and before ~= stick
    local interval = isTyping and action.edits and TYPING_INTERVAL or REPEAT_INTERVAL
    fired[action.name] = fires(action.name, pressed, pushed or Input.held(table.unpack(action.buttons)), interval)
  end
  return fired
end

return actions
