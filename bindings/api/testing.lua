---@meta

---Declares a test case, in a file that `perigee test` runs.
---@param name string
---@param body fun(t: Test)
function test(name, body) end

---The argument of a test case, which plays the game and checks the result. The first check that fails ends the case. A
---check's optional `label` goes at the start of its failure message.
---@class Test
local Test = {}

---Replaces the scene immediately.
---@param scene string|Description The path of a scene file, or a description.
---@param params table<string, any>? Values to add to `Scene.params` first.
function Test:load(scene, params) end

---Runs the game for a number of ticks.
---@param ticks integer? Default: `1`. Range: 0 or more.
function Test:step(ticks) end

---Runs ticks until the condition is true, and returns how many that took.
---@param condition fun(): any
---@param ticks integer? The case fails after this many. Default: `600`. Range: 0 or more.
---@return integer taken
function Test:stepUntil(condition, ticks) end

---Taps keys or buttons. The next tick sees them pressed, held and released.
---@param ... string
function Test:press(...) end

---Holds keys or buttons down until you release them.
---@param ... string
function Test:hold(...) end

---Releases keys or buttons.
---@param ... string
function Test:release(...) end

---Sets the value that `Input.value` reads for a gamepad's stick or trigger.
---@param axis PadAxis
---@param value number A trigger's value cannot be negative. Range: -1 to 1.
function Test:moveAxis(axis, value) end

---Moves the mouse to a point in world space.
---@param x number Unit: m.
---@param y number Unit: m.
---@overload fun(self: Test, point: vec2)
function Test:moveMouse(x, y) end

---Moves the mouse to a point on the `drawUI` screen, which is 1280 by 720 in a test.
---@param x number Unit: screen units.
---@param y number Unit: screen units.
---@overload fun(self: Test, point: vec2)
function Test:movePointer(x, y) end

---Plugs in a gamepad. Using one of its buttons or axes does so too.
---@param pad Pad
function Test:plug(pad) end

---Unplugs a gamepad, which releases what it was holding. `"pad"` unplugs all of them.
---@param pad Pad
function Test:unplug(pad) end

---Adds to the next tick's `Input.text`. It presses no keys.
---@param text string At most 255 bytes for one tick.
function Test:type(text) end

---Adds to the next tick's `Input.wheel`.
---@param notches number Positive is away from the player. Range: -1e6 to 1e6.
function Test:scroll(notches) end

---Puts a finger on a point of the `drawUI` screen, or moves it there. The first finger down is also the mouse.
---@param x number Unit: screen units.
---@param y number Unit: screen units.
---@param finger integer? Its `id`, which is positive. Default: `1`.
---@overload fun(self: Test, point: vec2, finger: integer?)
function Test:touch(x, y, finger) end

---Lifts a finger that is down.
---@param finger integer? Default: `1`.
function Test:lift(finger) end

---Moves the pointer to a `UI` control and clicks it, which takes four ticks. If the control is not on the screen
---within two ticks, the case fails and lists those that are.
---@param label string
---@param number integer? Which of several controls with that label, in the order in which they are drawn. Default: `1`.
function Test:click(label, number) end

---Clicks a `UI.slider` at the place of a value.
---@param label string
---@param value number
---@param number integer? Which of several sliders with that label. Default: `1`.
function Test:slide(label, value, number) end

---Clicks a `UI.textField`, erases its text and types another. The field keeps the focus.
---@param label string
---@param text string
---@param number integer? Which of several fields with that label. Default: `1`.
function Test:fill(label, text, number) end

---Returns the `UI` controls and labels that the latest tick drew, in order.
---@return table<integer, Widget>
function Test:widgets() end

---Returns the calls of `Input.rumble` since the last call, in order. Each `pad` is a name, such as `"pad2"`.
---@return { pad: string, strength: number, seconds: number }[]
function Test:rumbles() end

---Returns what was printed since the last call.
---@return string
function Test:output() end

---Returns the warnings since the last call.
---@return string
function Test:warnings() end

---Returns the paths of the sounds and music that were started since the last call, in order.
---@return string[]
function Test:sounds() end

---Returns the code that was given to `Scene.quit`, or nil if the game has not quit.
---@return integer?
function Test:exitCode() end

---Checks that two values are equal. Plain tables compare by content.
---@param actual any
---@param expected any
---@param label string?
function Test:equal(actual, expected, label) end

---Checks that two numbers or vectors are within a tolerance of each other, or each pair in two lists of them.
---@param actual number|vec2|vec3|(number|vec2|vec3)[]
---@param expected number|vec2|vec3|(number|vec2|vec3)[]
---@param tolerance number? Default: `1e-6`.
---@param label string?
function Test:near(actual, expected, tolerance, label) end

---Checks that a number is within a range, including its ends.
---@param actual number
---@param low number
---@param high number
---@param label string?
function Test:between(actual, low, high, label) end

---Checks that a value is neither false nor nil.
---@param value any
---@param label string?
function Test:that(value, label) end

---Checks that a string contains another.
---@param text string
---@param part string Plain text, not a pattern.
---@param label string?
function Test:contains(text, part, label) end

---Checks that calling a function raises an error, and returns the error.
---@param action function
---@param part string? Text that the error's message must contain.
---@param label string?
---@return any error
function Test:raises(action, part, label) end

---A control or a label on the screen, as `t:widgets` lists it.
---@class Widget
---@field kind "button"|"slider"|"toggle"|"textField"|"label" The function of `UI` that made it.
---@field label string Its label, or the text of a `UI.label`.
---@field value? number|boolean|string What a slider, toggle or field shows.
---@field position vec2 Its centre. Unit: screen units.
---@field size vec2 Its width and height. Unit: screen units.
---@field disabled boolean Whether it is a control that is disabled or behind a modal panel.
---@field focused boolean Whether it has the focus.
