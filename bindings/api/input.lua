---@meta

---A finger on a touch screen.
---@class Touch
---@field id integer Read-only. It stays the same while the finger is down, and no other finger that is down has it.
---@field position vec2 Read-only. The position of the finger in world space. Unit: m.
---@field pointer vec2 Read-only. The position of the finger on the `drawUI` screen. Unit: screen units.
---@field pressed boolean Read-only. Whether the finger has landed since the last tick.
---@field released boolean Read-only. Whether the finger has lifted since the last tick. The next tick does not list it.

---The state of the keyboard, mouse, touch screen and gamepads in this tick. Buttons have names such as `"a"`,
---`"space"`, `"left"`, `"mouse1"`, `"pad.a"` and `"pad2.a"`. Keys are named by their position on a US keyboard. A game
---gets the `wheel`, `text` and `mouseDelta` only after a tick that reads them, so read them in every tick in which you
---want them.
---@class Input
---@field mouse vec2 Read-only. The position of the mouse in world space. Unit: m.
---@field pointer vec2 Read-only. The position of the mouse on the `drawUI` screen. Unit: screen units.
---@field mouseDelta vec2 Read-only. How far the mouse has moved since the last tick, with y down. Unit: screen units.
---@field wheel number Read-only. How far the wheel has turned away from the player since the last tick. Unit: notches.
---@field text string Read-only. What has been typed or pasted since the last tick, as UTF-8.
---@field touches Touch[] Read-only. The fingers on the screen, the oldest first. There are at most 10.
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

---The name of a gamepad's analogue axis. Those of one player's pad begin with `pad1.` to `pad4.` instead.
---@alias PadAxis "pad.leftx"|"pad.lefty"|"pad.rightx"|"pad.righty"|"pad.lefttrigger"|"pad.righttrigger"|string

---Returns the position of a stick, from -1 to 1 with y up, or of a trigger, from 0 to 1. The result is 0 at rest, and
---when there is no gamepad.
---@param axis PadAxis
---@return number
function Input.value(axis) end

---One player's gamepad, by name or by a number from 1 to 4. `"pad"` stands for all of them.
---@alias Pad "pad"|"pad1"|"pad2"|"pad3"|"pad4"|integer

---Returns whether that player's gamepad is plugged in, or for `"pad"`, whether any is.
---@param pad Pad
---@return boolean
function Input.connected(pad) end

---Shakes a gamepad, in place of any rumble that it had. It does nothing if the pad is absent or has no motors.
---@param pad Pad
---@param strength number It is clamped to between 0, which stops a rumble, and 1.
---@param seconds number Real time, which `Time.scale` does not affect. Unit: s. Range: 0 to 60.
function Input.rumble(pad, strength, seconds) end
