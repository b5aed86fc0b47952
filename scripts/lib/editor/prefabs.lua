-- Finds the project's prefabs by reading its source, and writes a call of one. A prefab here is a `Prefab`, or any
-- function that returns a GameObject, which is a local of the scene's file or is exported by a module.
local modules = ...
local engine = modules.engine ---@type EditorEngine
local files, literals, parser, patches = modules.files, modules.literals, modules.parser, modules.patches

local prefabs = {}

---@class FoundPrefab
---@field name string
---@field file SourceFile
---@field func SyntaxFunction
---@field constructor SyntaxNode? Its call of GameObject or GameObject3D.
---@field module string? The name to require it by.
---@field member string? Its key in that module.

-- What a parameter gets, by its annotated type, if no call shows a value for it.
local SAMPLES = { number = "1", integer = "1", boolean = "false", string = '"text"', table = "{}" }
SAMPLES.vec2, SAMPLES.vec3, SAMPLES.Color = "vec2(1, 1)", "vec3(1, 1, 1)", '"#ffffff"'
SAMPLES["vec2[]"] = "{ vec2(-1, 0), vec2(1, 0), vec2(1, 1) }"
local POSITION_NAMES = { position = true, pos = true, at = true, center = true, origin = true }

---@param node SyntaxNode?
---@return SyntaxNode?
local function valueOf(node)
  local variable = node and node.variable
  if variable and variable.value and variable.value.kind ~= "table" then return valueOf(variable.value) end
  return node
end

---@param func SyntaxFunction
---@return SyntaxNode?
local function constructorOf(func)
  for _, result in ipairs(func.results) do
    local call = assert(valueOf(result))
    local callee = parser.globalCallee(call)
    if callee == "GameObject" or callee == "GameObject3D" then return call end
  end
end

---@param found FoundPrefab[]
---@param prefab table The members of a FoundPrefab that the value does not give.
---@param node SyntaxNode?
local function consider(found, prefab, node)
  node = valueOf(node)
  local isWrapped = node and parser.globalCallee(node) == "Prefab"
  node = isWrapped and valueOf(assert(node).arguments[1]) or node
  if not node or node.kind ~= "function" then return end
  local first = node.func.parameters[1]
  prefab.func, prefab.constructor = node.func, constructorOf(node.func)
  if (isWrapped or prefab.constructor) and not (first and first.name == "self") then found[#found + 1] = prefab end
end

---@param found FoundPrefab[]
---@param path string
local function findExports(found, path)
  local file = files.open(path)
  local module = path:gsub("/init%.lua$", ""):gsub("%.lua$", ""):gsub("/", ".")
  local name, result = module:match "[^.]*$", file.main.results[#file.main.results]
  if not result then return end
  consider(found, { name = name, file = file, module = module }, result)
  local members = result.variable and result.variable.members or {}
  for _, field in ipairs((result.variable and result.variable.value or result).fields or {}) do
    if type(field.key) == "string" and not members[field.key] then members[field.key] = field.value end
  end
  for key, value in pairs(members) do
    local prefab = { name = name .. "." .. key, file = file, module = module, member = key }
    if literals.isName(key) then consider(found, prefab, value) end
  end
end

---@param scene Place The scene's list.
---@return FoundPrefab[] prefabs In order of name. Those with one name are told apart by their modules.
function prefabs.find(scene)
  local found, variable = {}, scene.node.scope
  while variable do
    local isVisible = parser.lookUp(scene.node.scope, variable.name) == variable
    if isVisible then consider(found, { name = variable.name, file = scene.file }, variable.value) end
    variable = variable.previous
  end
  for _, path in ipairs(engine.listFiles()) do
    local canBeRequired = not path:find "%..*%." and not path:find "_test%.lua$"
    if path ~= scene.file.path and canBeRequired then pcall(findExports, found, path) end -- It may be half written.
  end
  local taken, distinct = {}, {}
  for _, prefab in ipairs(found) do
    if taken[prefab.name] then prefab.name = prefab.module .. "/" .. (prefab.member or "") end
    if not taken[prefab.func] then distinct[#distinct + 1] = prefab end
    taken[prefab.name], taken[prefab.func] = true, true
  end
  table.sort(distinct, function(a, b) return a.name < b.name end)
  return distinct
end

---@param node SyntaxNode?
---@return string? module
local function requiredBy(node)
  local name = node and parser.globalCallee(node) == "require" and node.arguments[1]
  return name and name.kind == "constant" and literals.read(name) or nil
end

---@param file SourceFile
---@param last SyntaxNode? The last `require` at its top level.
---@return integer byte Where a line with another one goes.
local function placeForRequire(file, last)
  local bytes = file.bytes
  local afterLast = last and not bytes:find("^[ \t]*%-%-%[", last.stop + 1) and last.stop + 1
  afterLast = afterLast
    and (bytes:match("^[ \t;]*%-%-[^\r\n]*\r?\n()", afterLast) or bytes:match("^[ \t;]*\r?\n()", afterLast))
  if afterLast then return afterLast end
  local at = bytes:match "^\239\187\191()" or 1
  at = bytes:match("^#[^\n]*\n()", at) or at
  while bytes:find("^%-%-[^-[\r\n][^\n]*\n", at) do -- The comment at the top stays there.
    at = bytes:match("\n()", at)
  end
  return at
end

---@param scene Place
---@param module string
---@param list Patch[] It gets the line that requires the module, if one is needed.
---@return string expression
local function referTo(scene, module, list)
  local variable, last, file = scene.node.scope, nil, scene.file
  while variable do
    local required = not variable.changes and requiredBy(variable.value)
    if required == module and parser.lookUp(scene.node.scope, variable.name) == variable then return variable.name end
    last = last or required and variable.func == file.main and variable.value
    variable = variable.previous
  end
  local name, quoted = module:match "[^.]*$", engine.quote(module)
  local isFree = literals.isName(name) and not parser.lookUp(scene.node.scope, name)
  for _, use in ipairs(file.names) do
    isFree = isFree and use.text ~= name
  end
  if not isFree then return ("require(%s)"):format(quoted) end
  local at = placeForRequire(file, last or nil)
  local line = ("local %s = require %s%s"):format(name, quoted, patches.lineEnding(file))
  list[#list + 1] = patches.insert(file, at, scene.node.line, line)
  return name
end

---@param prefab FoundPrefab
---@param callee string
---@param scene Place
---@return (string?)[] arguments From the last call of it in the scene's file, or else by the types of its parameters.
local function sampleArguments(prefab, callee, scene)
  local arguments, before, file = {}, prefab.file.bytes:sub(1, prefab.func.start), scene.file
  for i, parameter in ipairs(prefab.func.parameters) do
    for annotated in before:gmatch("%-%-%-@param%s+" .. parameter.name .. "%s+(%S+)") do
      arguments[i] = SAMPLES[annotated == "string" and parameter.name:lower():find "colou?r" and "Color" or annotated]
    end
  end
  for _, name in ipairs(file.names) do
    local called = name.parent and name.parent.kind == "index" and name.parent or name
    local call = files.text(file, called) == callee and called.parent
    for i, argument in ipairs(call and call.callee == called and not call.method and call.arguments or {}) do
      if not parser.firstNameOutOfScope(file, argument, scene.node) then arguments[i] = files.text(file, argument) end
    end
  end
  return arguments
end

---Puts a value into the argument, or the field of an argument, that an expression reads.
---@param arguments (string?)[]
---@param prefab FoundPrefab
---@param node SyntaxNode
---@param text string
---@return boolean done
local function supply(arguments, prefab, node, text)
  if node.text == "or" or node.text == "+" then return supply(arguments, prefab, node.base, text) end
  local variable = (node.kind == "index" and node.base or node).variable
  if not variable or variable.func ~= prefab.func or not variable.parameter then return false end
  if node.kind == "name" then
    arguments[variable.parameter] = text
    return true
  end
  if type(node.key) ~= "string" or POSITION_NAMES[variable.name] then return false end
  local sample = literals.parse(arguments[variable.parameter] or "{}")
  local options = literals.isLiteral(sample) and literals.read(sample)
  options = type(options) == "table" and not literals.vectorKind(options) and options or {}
  options[node.key] = literals.read(literals.parse(text))
  arguments[variable.parameter] = literals.format(options, {})
  return true
end

---@param arguments (string?)[]
---@param prefab FoundPrefab
---@param position Literal
---@return boolean done
local function supplyPosition(arguments, prefab, position)
  local options = prefab.constructor and prefab.constructor.arguments[1]
  local node = options and literals.member(options, "position")
  if node and supply(arguments, prefab, node, literals.format(position, {})) then return true end
  local done = false
  for i, item in ipairs(node and literals.items(node) or {}) do
    done = position[i] and supply(arguments, prefab, item, literals.format(position[i], {})) or done
  end
  for i, parameter in ipairs(done and {} or prefab.func.parameters) do
    local value = POSITION_NAMES[parameter.name] and position or position[("xyz"):find(parameter.name, 1, true)]
    if value then
      arguments[i], done = literals.format(value, {}), true
    end
  end
  return done
end

---@param prefab FoundPrefab
---@return boolean
function prefabs.is3d(prefab)
  if prefab.constructor then return prefab.constructor.callee.text == "GameObject3D" end
  return prefab.file.bytes:find("GameObject3D", 1, true) ~= nil
end

---@param scene Place
---@param name string
---@param position string As Lua.
---@param list Patch[] It gets any other change that the call needs.
---@return string call
---@return boolean hasPosition
function prefabs.call(scene, name, position, list)
  local prefab
  for _, candidate in ipairs(prefabs.find(scene)) do
    prefab = candidate.name == name and candidate or prefab
  end
  if not prefab then files.refuse("The project no longer has the prefab " .. name .. ".") end
  local callee = prefab.module and referTo(scene, prefab.module, list) or prefab.name
  if prefab.member then callee = callee .. "." .. prefab.member end
  local arguments, count = sampleArguments(prefab, callee, scene), 0
  local hasPosition = supplyPosition(arguments, prefab, literals.read(literals.parse(position)))
  for i in pairs(arguments) do
    count = math.max(count, i)
  end
  for i = 1, count do
    arguments[i] = arguments[i] or "nil"
  end
  if count == 1 and arguments[1]:find "^{" then return callee .. " " .. arguments[1], hasPosition end
  return ("%s(%s)"):format(callee, table.concat(arguments, ", ")), hasPosition
end

return prefabs
