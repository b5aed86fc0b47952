-- Finds the calls of a stack in the source, and follows a value from where it is used to where it is written.
local modules = ...
local files, literals, parser = modules.files, modules.literals, modules.parser

local stacks = {}

---@param func SyntaxFunction
---@param frame SourceFrame
---@return boolean
local function isFunctionOf(func, frame)
  return (func.firstLine == frame.firstLine or func.openLine == frame.firstLine)
    and func.lastLine == frame.lastLine
    and #func.parameters == frame.parameterCount
    and #func.calls == frame.callCount
end

---Gives a frame its file, function and call.
---@param frame SourceFrame
---@return SourceFrame
function stacks.resolve(frame)
  if frame.func then return frame end
  frame.file = files.open(frame.path, frame.line)
  local found = {}
  for _, func in ipairs(frame.file.functions) do
    if isFunctionOf(func, frame) then found[#found + 1] = func end
  end
  if frame.stale or #found == 0 then
    files.refuse(frame.path .. " has been saved since it made this. Restart the scene, and try again.")
  elseif #found > 1 then
    files.refuse("Two functions here cannot be told apart. Give each a line of its own.", frame.path, frame.line)
  end
  frame.func, frame.call = found[1], found[1].calls[frame.callNumber]
  return frame
end

---An expression, as one run of its function evaluated it.
---@class Place
---@field node SyntaxNode
---@field file SourceFile
---@field stack SourceStack
---@field level integer? Of that run in the stack; nil if it is not on the stack.
---@field absent (string|number)? With this, `node` is a table that lacks this key.
---@field variable Variable? The last on the way here that other expressions use too.

---@param place Place
---@param node SyntaxNode
---@return Place
function stacks.within(place, node)
  return { node = node, file = place.file, stack = place.stack, level = place.level, variable = place.variable }
end

---@param stack SourceStack
---@return Place place The argument of the constructor, which need not be written as a table.
function stacks.constructorArgument(stack)
  if #stack == 0 then files.refuse "No script describes this. It comes from a map, or the engine made it." end
  local frame = stacks.resolve(stack[1])
  if not frame.direct or not frame.call or #frame.call.arguments ~= 1 then
    files.refuse("This is not described with a table that the editor could change.", frame.path, frame.line)
  end
  return { node = frame.call.arguments[1], file = frame.file, stack = stack, level = 1 }
end

---Whether anything else reads the variable, or the field of it, that this name reads.
---@param name SyntaxNode
---@return boolean
local function isShared(name)
  ---@param use SyntaxNode
  local function keyOf(use) return use.parent and use.parent.kind == "index" and use.parent.key end
  for _, use in ipairs(name.variable.uses) do
    if use ~= name and (keyOf(use) == keyOf(name) or not keyOf(use) or not keyOf(name)) then return true end
  end
  return false
end

---@param place Place A name of a parameter.
---@return Place? argument
---@return boolean? isLeftOut
local function argumentFor(place)
  local variable, level = assert(place.node.variable), place.level
  local caller = level and place.stack[level].func == variable.func and place.stack[level + 1]
  if not caller or not caller.direct or not caller.path:find "%.lua$" then return nil end
  local call = stacks.resolve(caller).call
  local callee = call and parser.globalCallee(call)
  if not call or callee == "pcall" or callee == "xpcall" then return nil end
  local argument, last = call.arguments[variable.parameter - (call.method and 1 or 0)], call.arguments[#call.arguments]
  if not argument then return nil, not (last and parser.mayBeManyValues(last) and not literals.isVector(last)) end
  return { node = argument, file = caller.file, stack = place.stack, level = level + 1, variable = place.variable }
end

---@param place Place A name.
---@param throughShared boolean
---@return Place?
local function valueOfName(place, throughShared)
  local variable = place.node.variable
  if not variable or variable.changes or (isShared(place.node) and not throughShared) then return nil end
  local value = variable.value and stacks.within(place, variable.value) or variable.parameter and argumentFor(place)
  if not value then return nil end
  local isOuter = variable.value and not (place.level and place.stack[place.level].func == variable.func)
  if isOuter and not throughShared then return nil end
  if isOuter then value.level = nil end
  if isOuter or isShared(place.node) then value.variable = variable end
  return value
end

---@param place Place A table or a vector.
---@param key string|number
---@return Place?
function stacks.member(place, key)
  local node = literals.member(place.node, key)
  if node then return stacks.within(place, node) end
  if place.node.kind ~= "table" or type(key) ~= "string" or place.absent then return nil end
  local absent = stacks.within(place, place.node)
  absent.absent = key
  return absent
end

---One step of `stacks.follow`.
---@param place Place
---@param throughShared boolean
---@return Place?
function stacks.step(place, throughShared)
  local node = place.node
  if node.kind == "parentheses" then return stacks.within(place, node.base) end
  if node.kind == "name" then return valueOfName(place, throughShared) end
  if node.kind == "index" and node.key then
    return stacks.member(stacks.follow(stacks.within(place, node.base), throughShared), node.key)
  end
  if node.kind ~= "binary" or node.text ~= "or" then return nil end
  -- `width or 2` is the argument if the call has it.
  local given = stacks.follow(stacks.within(place, node.base), throughShared)
  if given.absent or literals.isLiteral(given.node) and literals.read(given.node) then return given end
  local isLeftOut = given.node.variable and given.node.variable.parameter and select(2, argumentFor(given))
  return isLeftOut and not given.node.variable.changes and stacks.within(place, node.right) or nil
end

---Follows variables, arguments and fields as far as their values are plain to see.
---@param place Place
---@param throughShared boolean Whether to follow a variable that other expressions use too.
---@return Place
function stacks.follow(place, throughShared)
  while not place.absent do
    local further = stacks.step(place, throughShared)
    if not further then break end
    place = further
  end
  return place
end

---@param place Place
---@return integer copies How many things in the scene a change there would change.
function stacks.copies(place) return place.level and place.stack[place.level].copies or 1 end

return stacks
