-- `test` and its `t`, as docs/testing.md describes them. bindings/testing/test_case.c supplies `engine`, and
-- bindings/api/testing.lua the types that editors see.
local engine, testPath = ...

local DEFAULT_TOLERANCE = 1e-6
local DEFAULT_MAX_TICKS = 600
local CHARACTERS_PER_TICK = 63 -- A tick takes 255 bytes of text, and a character has up to 4.
local DEPTH_SHOWN, ENTRIES_SHOWN = 3, 20

---@param label string?
---@param format string
local function fail(label, format, ...) engine.fail((label and tostring(label) .. ": " or "") .. format:format(...)) end

---@param value any
---@return boolean
local function isPlain(value) return type(value) == "table" and getmetatable(value) == nil end

---Lua's own 14 digits can make two different numbers look the same.
---@param number number
---@return string
local function showNumber(number)
  local text = tostring(number)
  return (tonumber(text) or number) == number and text or ("%.17g"):format(number)
end

---@param value any
---@param depth integer?
---@return string
local function show(value, depth)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if type(value) == "number" then return showNumber(value) end
  if not isPlain(value) then return tostring(value) end
  depth = depth or 1
  if depth > DEPTH_SHOWN then return "{...}" end
  local entries = {}
  for key, item in pairs(value) do
    if #entries == ENTRIES_SHOWN then
      entries[#entries + 1] = "..."
      break
    end
    local name = type(key) == "string" and key or "[" .. show(key, depth + 1) .. "]"
    entries[#entries + 1] = (key == #entries + 1 and "" or name .. " = ") .. show(item, depth + 1)
  end
  return #entries == 0 and "{}" or "{ " .. table.concat(entries, ", ") .. " }"
end

---@type table<string, any>
local MAKERS = { vec2 = vec2, vec3 = vec3, quat = quat }

---@param value any
---@param name string Of the type to convert it to.
---@return any? vector Or rotation; nil if the value is no form of that type.
local function convert(value, name)
  if type(value) == "number" then return nil end
  local ok, vector = pcall(MAKERS[name], value)
  return ok and vector or nil
end

---@param actual any
---@param expected any
---@param visiting table<table, any> the pairs being compared further out, which ends a cycle
---@return boolean
local function same(actual, expected, visiting)
  if actual == expected then return true end
  local name = engine.vectorType(actual) or engine.vectorType(expected)
  if name then return convert(actual, name) == convert(expected, name) end
  if not (isPlain(actual) and isPlain(expected)) then return false end
  if visiting[actual] == expected then return true end
  visiting[actual] = expected
  for key, value in pairs(expected) do
    if not same(actual[key], value, visiting) then return false end
  end
  for key in pairs(actual) do
    if expected[key] == nil then return false end
  end
  return true
end

---@param actual any
---@param expected any
---@return number? distance nil unless both are numbers, vectors, or lists of those; of lists, the greatest
local function distance(actual, expected)
  if type(actual) == "number" and type(expected) == "number" then
    return actual == expected and 0 or math.abs(actual - expected + 0.0)
  end
  local name = engine.vectorType(actual) or engine.vectorType(expected) or "vec2"
  local from, to = convert(actual, name), convert(expected, name)
  if from and to then return name == "quat" and from:angleTo(to) or from:distance(to) end
  if not (isPlain(actual) and isPlain(expected)) or #expected == 0 or #actual ~= #expected then return nil end
  local greatest = 0
  for index, item in ipairs(expected) do
    local apart = distance(actual[index], item)
    if not apart or apart ~= apart then return nil end
    greatest = math.max(greatest, apart)
  end
  return greatest
end

---@param method string
---@param ticks any
---@return integer
local function checkTicks(method, ticks)
  local count = type(ticks) == "number" and math.tointeger(ticks) or -1
  if count < 0 then fail(method, "expected a whole number of ticks, got %s", show(ticks)) end
  return count
end

---Each is called as `t:name(...)`, and is given the arguments after `t`.
local methods = {
  moveAxis = engine.moveAxis,
  moveMouse = engine.moveMouse,
  movePointer = engine.movePointer,
  plug = engine.plug,
  unplug = engine.unplug,
  scroll = engine.scroll,
  touch = engine.touch,
  lift = engine.lift,
  rumbles = engine.rumbles,
  output = engine.output,
  warnings = engine.warnings,
  sounds = engine.sounds,
  exitCode = engine.exitCode,
}

---@param scene any
---@param params table<string, any>?
function methods.load(scene, params)
  if params ~= nil and type(params) ~= "table" then
    fail("t:load", "expected a table of params, got %s", show(params))
  end
  for key, value in pairs(params or {}) do
    Scene.params[key] = value
  end
  engine.load(scene)
end

---@param ticks integer?
function methods.step(ticks)
  for _ = 1, checkTicks("t:step", ticks or 1) do
    if engine.exitCode() then return end
    engine.tick()
  end
end

---@param condition fun(): any
---@param ticks integer?
---@return integer?
function methods.stepUntil(condition, ticks)
  if type(condition) ~= "function" then fail("t:stepUntil", "expected a function, got %s", show(condition)) end
  local maxTicks = checkTicks("t:stepUntil", ticks or DEFAULT_MAX_TICKS)
  for taken = 0, maxTicks do
    if condition() then return taken end
    if engine.exitCode() then fail("t:stepUntil", "the game quit after %d ticks, with the condition false", taken) end
    if taken < maxTicks then engine.tick() end
  end
  fail("t:stepUntil", "the condition was still false after %d ticks", maxTicks)
end

---@param ... string
function methods.press(...)
  engine.setButtons("t:press", true, ...)
  engine.setButtons("t:press", false, ...)
end

---@param ... string
function methods.hold(...) engine.setButtons("t:hold", true, ...) end

---@param ... string
function methods.release(...) engine.setButtons("t:release", false, ...) end

---@param text string
function methods.type(text) engine.type("t:type", text) end

---@return Widget[]
function methods.widgets()
  local widgets = engine.widgets()
  for _, widget in ipairs(widgets) do
    widget.min, widget.max, widget.trackLeft, widget.trackWidth = nil, nil, nil, nil
  end
  return widgets
end

---@param label string
---@param kind string? or else any control
---@return UiProbed[] matches
---@return string[] labels of all controls of that kind
local function controlsCalled(label, kind)
  local matches, labels = {}, {}
  for _, widget in ipairs(engine.widgets()) do
    if widget.kind == kind or not kind and widget.kind ~= "label" then
      labels[#labels + 1] = show(widget.label)
      if widget.label == label then matches[#matches + 1] = widget end
    end
  end
  return matches, labels
end

---One tick shows what the test has changed. A menu that opens during that tick's drawUI needs another.
---@param method string
---@param label any
---@param number any which of several with that label
---@param kind string?
---@return UiProbed
local function findControl(method, label, number, kind)
  label, number = type(label) == "number" and tostring(label) or label, number or 1
  if type(label) ~= "string" then fail(method, "expected a label, got %s", show(label)) end
  methods.step()
  if not controlsCalled(label, kind)[number] then methods.step() end
  local matches, labels = controlsCalled(label, kind)
  if not matches[number] then
    local wanted = (kind or "control") .. " " .. show(label) .. (number == 1 and "" or " number " .. show(number))
    fail(method, "there is no %s; the screen has %s", wanted, #labels > 0 and table.concat(labels, ", ") or "none")
  end
  return matches[number]
end

---The last tick puts the result of the click on the screen.
---@param x number
---@param y number
local function clickAt(x, y)
  engine.movePointer(x, y)
  methods.hold "mouse1"
  methods.step()
  methods.release "mouse1"
  methods.step(2)
end

---@param label string
---@param number integer?
function methods.click(label, number) clickAt(findControl("t:click", label, number).position:unpack()) end

---@param label string
---@param value number
---@param number integer?
function methods.slide(label, value, number)
  local slider = findControl("t:slide", label, number, "slider")
  methods.between(value, slider.min, slider.max, "t:slide")
  local share = slider.max > slider.min and (value - slider.min) / (slider.max - slider.min) or 0
  clickAt(slider.trackLeft + share * slider.trackWidth, slider.position.y)
end

---@param label string
---@param text string
---@param number integer?
function methods.fill(label, text, number)
  if type(text) ~= "string" or not utf8.len(text) then fail("t:fill", "expected UTF-8 text, got %s", show(text)) end
  local field = findControl("t:fill", label, number, "textField")
  clickAt(field.position:unpack())
  if field.disabled then return end
  methods.press "end"
  methods.step()
  methods.press("lctrl", "backspace")
  methods.step()
  for first = 1, utf8.len(text) --[[@as integer]], CHARACTERS_PER_TICK do
    engine.type("t:fill", text:sub(utf8.offset(text, first), (utf8.offset(text, first + CHARACTERS_PER_TICK) or 0) - 1))
    methods.step()
  end
end

---@param label string?
function methods.equal(actual, expected, label)
  if not same(actual, expected, {}) then fail(label, "expected %s, got %s", show(expected), show(actual)) end
end

---@param tolerance number|string|nil the label may come in its place
---@param label string?
function methods.near(actual, expected, tolerance, label)
  if type(tolerance) == "string" then
    tolerance, label = nil, tolerance
  end
  tolerance = tolerance or DEFAULT_TOLERANCE
  local apart = distance(actual, expected)
  if apart and apart <= tolerance then return end
  fail(
    label,
    "expected %s within %s, got %s",
    show(convert(expected, engine.vectorType(actual) or "vec2") or expected),
    show(tolerance),
    show(actual)
  )
end

---@param low number
---@param high number
---@param label string?
function methods.between(actual, low, high, label)
  if type(low) ~= "number" or type(high) ~= "number" then fail("t:between", "expected two numbers as the range") end
  if type(actual) == "number" and actual >= low and actual <= high then return end
  fail(label, "expected %s to %s, got %s", show(low), show(high), show(actual))
end

---@param label string?
function methods.that(value, label)
  if not value then fail(label, "expected a true value, got %s", show(value)) end
end

---@param part string
---@param label string?
function methods.contains(text, part, label)
  if type(text) == "string" and type(part) == "string" and text:find(part, 1, true) then return end
  fail(label, "expected text containing %s, got %s", show(part), show(text))
end

---@param action function
---@param part string?
---@param label string?
---@return any
function methods.raises(action, part, label)
  if type(action) ~= "function" then fail("t:raises", "expected a function, got %s", show(action)) end
  local ok, problem = pcall(action)
  if not ok and tostring(problem):find(part or "", 1, true) then return problem end
  local wanted = part and "an error containing " .. show(part) or "an error"
  fail(label, "expected %s, got %s", wanted, ok and "none" or show(problem))
end

local t = {}
for name, method in pairs(methods) do
  t[name] = function(self, ...)
    if self ~= t then fail(nil, "%s: call it with ':', as in t:%s(...)", name, name) end
    return method(...)
  end
end

---@type { name: string, body: function }[]
local cases = {}
local declaring = true

rawset(_G, "test", function(name, body)
  if not declaring then fail("test", "cases are declared while the file loads, not inside another case") end
  if type(name) ~= "string" or type(body) ~= "function" then fail("test", "expected a name and a function") end
  cases[#cases + 1] = { name = name, body = body }
end)

local folder = testPath:match "^(.*)/"
if folder then package.path = ("%s;%s/?.lua;%s/?/init.lua"):format(package.path, folder, folder) end

---Called once the test file has run.
---@param number integer
---@return integer count
---@return string? name
---@return thread? body
return function(number)
  declaring = false
  local case = cases[number]
  if not case then return #cases end
  return #cases, case.name, coroutine.create(function()
    engine.load(Scene {})
    case.body(t)
  end)
end
