-- Gives one of the objects that a function makes a value of its own, by passing it in that object's call. The function
-- gets a parameter for it if it has none.
local modules = ...
local literals, parser, patches, stacks = modules.literals, modules.parser, modules.patches, modules.stacks

local parameters = {}

---@class OwnValue
---@field place Place The value of a key in a constructor, or its absence.
---@field key string
---@field text string
---@field isTrue boolean Whether `or` would pick the value.

---A function whose calls are all in sight, so that a new parameter cannot catch an argument that one of them passes.
---@param stack SourceStack
---@return SyntaxNode? call The one that made this object.
local function ownCall(stack)
  local caller = stack[2]
  if not caller or not caller.direct or caller.copies > 1 or caller.path ~= stack[1].path then return nil end
  local func, call = stack[1].func, stacks.resolve(caller).call
  local variable = call and not call.method and call.callee.variable
  if not variable or variable.changes or func.isVararg or (variable.value or {}).func ~= func then return nil end
  for _, use in ipairs(variable.uses) do
    local other = use.parent
    if not other or other.callee ~= use or other.method or #other.arguments > #func.parameters then return nil end
  end
  local last = call.arguments[#call.arguments]
  local mayFillMore = last and #call.arguments < #func.parameters and parser.mayBeManyValues(last)
  return not (mayFillMore and not literals.isVector(last)) and call or nil
end

---@param value OwnValue
---@param call SyntaxNode
---@return integer? position Of the parameter that gives this value and nothing else, if the call leaves it out.
local function unusedParameter(value, call)
  local node = value.place.node
  if value.place.absent or node.text == "or" and not value.isTrue then return nil end
  local variable = (node.text == "or" and node.base or node).variable
  local position = variable and variable.func == value.place.stack[1].func and variable.parameter
  if not variable or not position or #variable.uses > 1 or variable.changes then return nil end
  local argument = call.arguments[position]
  return (not argument or argument.text == "nil") and position or nil
end

---@param file SourceFile
---@param func SyntaxFunction
---@param key string
---@param taken table<string, boolean>
---@return string
local function freeName(file, func, key, taken)
  for _, node in ipairs(file.names) do
    if node.start >= func.start and node.stop <= func.stop then taken[node.text] = true end
  end
  local name, number = key, 1
  while taken[name] or not literals.isName(name) do
    number = number + 1
    name = (literals.isName(key) and key or "value") .. number
  end
  taken[name] = true
  return name
end

---@param file SourceFile
---@param call SyntaxNode
---@param texts (string?)[] By the position of the parameter.
---@param list Patch[]
local function passArguments(file, call, texts, list)
  local added, count, given = {}, 0, call.arguments
  for position, text in pairs(texts) do
    count = math.max(count, position)
    if given[position] then list[#list + 1] = patches.replace(file, given[position], text) end
  end
  for position = #given + 1, count do
    added[#added + 1] = texts[position] or "nil"
  end
  if #added == 0 then return end
  local last, text = given[#given], table.concat(added, ", ")
  if last and last.stop == call.stop then -- It has no parentheses.
    list[#list + 1] = patches.insert(file, last.start, call.line, "(")
    text = text .. ")"
  end
  list[#list + 1] = patches.insert(file, last and last.stop + 1 or call.stop, call.line, (last and ", " or "") .. text)
end

---@class NewParameters
---@field file SourceFile
---@field names string[]
---@field taken table<string, boolean>
---@field byPlace table<string, integer> The position of each, by the place that reads it.

---@param value OwnValue
---@param added NewParameters
---@param list Patch[]
---@return integer position
local function addParameter(value, added, list)
  local place, func = value.place, value.place.stack[1].func
  local id = place.node.start .. value.key
  if added.byPlace[id] then return added.byPlace[id] end
  local name = freeName(place.file, func, value.key, added.taken)
  table.insert(added.names, name)
  list[#list + 1] = place.absent and patches.addKey(place.file, place.node, value.key, name)
    or patches.insert(place.file, place.node.start, place.node.line, name .. " or ")
  added.byPlace[id] = #func.parameters + #added.names
  return added.byPlace[id]
end

---@param wanted OwnValue[]
---@return Way? way Nil unless it can be done for them all.
---@return boolean? changesFunction
function parameters.way(wanted)
  local list, functions, calls, label = {}, {}, {}, nil
  for _, value in ipairs(wanted) do
    local file, func = value.place.file, value.place.stack[1].func
    local call = value.place.level == 1 and ownCall(value.place.stack)
    local position = call and unusedParameter(value, call)
    if not call or not (position or value.place.absent or value.isTrue) then return nil end
    if not position then
      functions[func] = functions[func] or { file = file, names = {}, taken = {}, byPlace = {} }
      position = addParameter(value, functions[func], list)
      label = label
        or ("Give %s a parameter for %s, and pass it at %s:%d"):format(
          call.callee.text,
          value.key,
          file.path,
          call.line
        )
    end
    calls[call] = calls[call] or { file = file, texts = {} }
    calls[call].texts[position] = value.text
  end
  for call, passed in pairs(calls) do
    passArguments(passed.file, call, passed.texts, list)
  end
  for func, added in pairs(functions) do
    local text = (#func.parameters > 0 and ", " or "") .. table.concat(added.names, ", ")
    list[#list + 1] = patches.insert(added.file, func.parametersEnd, func.openLine, text)
  end
  return { label = label or "", patches = list }, label ~= nil
end

return parameters
