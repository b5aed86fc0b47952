---@meta

---The state of the keyboard, mouse and gamepad in this tick. Buttons have names such as `"a"`, `"space"`, `"left"`,
---`"mouse1"` and `"pad.a"`. Keys are named by their position on a US keyboard.
---@class Input
---@field mouse vec2 Read-only. The position of the mouse in world space. Unit: m.
---@field pointer vec2 Read-only. The position of the mouse on the `drawUI` screen. Unit: screen units.
Input = {}

---Returns whether any of these buttons is down.
---@param name string
---@param ... string
---@return boolean
function Input.held(name, ...) end

---Returns whether any of these buttons went down since the last tick.
---@param name string
---@param ... string
---@return boolean
function Input.pressed(name, ...) end

---Returns whether any of these buttons went up since the last tick.
---@param name string
---@param ... string
---@return boolean
function Input.released(name, ...) end

---Turns a pair of keys or buttons into a direction.
---@param negative string
---@param positive string
---@return integer direction -1, 0 or 1.
function Input.axis(negative, positive) end

---The name of a gamepad's analogue axis.
---@alias PadAxis "pad.leftx"|"pad.lefty"|"pad.rightx"|"pad.righty"|"pad.lefttrigger"|"pad.righttrigger"

---Returns the position of a stick, from -1 to 1 with y up, or of a trigger, from 0 to 1. The result is 0 at rest, and
---when there is no gamepad.
---@param axis PadAxis
---@return number
function Input.value(axis) end
