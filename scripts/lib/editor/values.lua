-- The ways in which a new value can be written. A literal that only this value comes from is simply changed. Anything
-- else is an obstacle, and the user chooses between the ways round it.
local modules = ...
local files, literals, offsets = modules.files, modules.literals, modules.offsets
local patches, stacks = modules.patches, modules.stacks

local values = {}

---@alias Way { label: string, patches: Patch[], isShared: boolean? }

---What to do about one expression, which is the whole value or a part of it.
---@class ValueChange
---@field obstacle Obstacle?
---@field change Way? Change the literal that it comes from, or an argument that it adds to.
---@field offset Way? Add the difference to it.
---@field replace Way? Write the new value in its place.
---@field whole OwnValue? The whole value, if one of its parts has an obstacle and other objects share its text.

---@class Assignment
---@field request ValueRequest
---@field key string The last name in the request's field.
---@field shares boolean
---@field throughShared boolean
---@field changes ValueChange[]

local ANGLES = { rotation = true, limits = true, twistLimits = true, coneLimit = true }

---@param assignment Assignment
---@param place Place
---@return LiteralStyle
local function styleAt(assignment, place)
  local builtin = assignment.request.builtin
  local braces = place.node.kind == "table" and not place.absent or builtin and place.level == 1 and not place.variable
  return { braces = braces, angles = builtin and ANGLES[assignment.key], floats = not builtin }
end

---@param place Place
---@param action string
---@param list Patch[]
---@return Way
local function way(place, action, list)
  local copies = stacks.copies(place)
  local reach = copies > 1 and (", for all %d"):format(copies) or ""
  return {
    label = ("%s at %s:%d%s"):format(action, place.file.path, place.node.line, reach),
    patches = list,
    isShared = copies > 1,
  }
end

---@param assignment Assignment
---@param place Place
---@param action string
---@param patch Patch
local function addChange(assignment, place, action, patch)
  local copies, change = stacks.copies(place), { change = way(place, action, { patch }) }
  if copies > 1 and not assignment.shares then
    local reason = ("This line gives %s to %d objects."):format(assignment.request.field, copies)
    change.obstacle = { reason = reason, path = place.file.path, line = place.node.line }
  end
  table.insert(assignment.changes, change)
end

---Whether a literal can be what gave a value. They may differ in form, as a colour or a scale can.
---@param literal Literal
---@param value Literal
---@return boolean
local function mayHaveGiven(literal, value)
  if type(literal) == "number" and type(value) == "number" then
    return math.abs(literal - value) <= 1e-6 * math.max(math.abs(value), 1)
  end
  if type(literal) ~= "table" or type(value) ~= "table" then return true end
  for i = 1, math.max(#literal, #value) do
    if value[i] == nil or literal[i] == nil or not mayHaveGiven(literal[i], value[i]) then return false end
  end
  return true
end

---@param assignment Assignment
---@param place Place
---@param difference Literal
---@return Way?
local function offsetWay(assignment, place, difference)
  local patch, excerpt = offsets.append(place, difference, styleAt(assignment, place))
  return patch and way(place, "Write " .. excerpt, { patch })
end

---@param assignment Assignment
---@param place Place
---@param difference Literal
---@return Way?
local function argumentWay(assignment, place, difference)
  local argument, list = offsets.inArgument(place, difference, styleAt(assignment, place))
  if not argument then return nil end
  local file, node = argument.file, argument.node
  local text = files.shorten(assert(patches.applyWithin(file, list, node)))
  return way(argument, ("Change the argument %s to %s"):format(files.excerpt(file, node), text), list)
end

local assign ---@type fun(assignment: Assignment, place: Place, new: Literal, old: Literal)

---The way of changing the literals behind a variable that other expressions use too.
---@param assignment Assignment
---@param shared Place
---@param new Literal
---@param old Literal
---@return Way?
local function sharedWay(assignment, shared, new, old)
  if not shared.absent and literals.isLiteral(shared.node) and not mayHaveGiven(literals.read(shared.node), old) then
    return nil
  end
  local inner = setmetatable({ throughShared = true, changes = {} }, { __index = assignment })
  assign(inner --[[@as Assignment]], shared, new, old)
  local list = {}
  for _, change in ipairs(inner.changes) do
    if not change.change then return nil end
    table.move(change.change.patches, 1, #change.change.patches, #list + 1, list)
  end
  local variable = assert(shared.variable)
  local action = variable.parameter and "Change the argument " .. variable.name or "Change " .. variable.name
  return way(shared, action, list)
end

---@param assignment Assignment
---@param place Place
---@param new Literal
---@param old Literal
local function assignExpression(assignment, place, new, old)
  if old ~= nil and literals.equal(new, old) then return end
  local shared = assignment.throughShared and place or stacks.follow(place, true)
  local change = { change = shared.variable ~= place.variable and sharedWay(assignment, shared, new, old) or nil }
  local reason = "%s comes from the expression %s."
  if change.change then
    reason = "%s comes from %s, which is used in other places too."
  elseif (shared.level or 0) > (place.level or 0) and not shared.absent and not literals.isLiteral(shared.node) then
    place = shared
  end
  local text = literals.format(new, styleAt(assignment, place))
  local excerpt = files.excerpt(place.file, place.node)
  change.obstacle =
    { reason = reason:format(assignment.request.field, excerpt), path = place.file.path, line = place.node.line }
  local difference = offsets.between(new, old)
  if difference and (not change.change or change.change.isShared) then
    change.change = argumentWay(assignment, place, difference) or change.change
  end
  change.offset = difference and offsetWay(assignment, place, difference)
  change.replace =
    way(place, "Replace " .. excerpt .. " with the value", { patches.replace(place.file, place.node, text) })
  table.insert(assignment.changes, change)
end

---Adds or removes one item of a list, if that is all that differs.
---@param assignment Assignment
---@param place Place
---@param new Literal
---@param old Literal
---@return boolean done
local function resizeList(assignment, place, new, old)
  local node = place.node
  if node.kind ~= "table" or type(old) ~= "table" or #old ~= #node.fields or math.abs(#new - #old) ~= 1 then
    return false
  end
  local longer, shorter, at = #new > #old and new or old, #new > #old and old or new, 1
  while at <= #shorter and literals.equal(longer[at], shorter[at]) do
    at = at + 1
  end
  for i = at, #shorter do
    if not literals.equal(longer[i + 1], shorter[i]) then return false end
  end
  if #new < #old then
    addChange(assignment, place, "Remove the item", patches.remove(place.file, node.fields[at]))
    return true
  end
  local text = literals.format(new[at], { braces = #old == 0 or node.fields[1].value.kind == "table" })
  addChange(assignment, place, "Add the item", patches.add(place.file, node, at - 1, text))
  return true
end

---Assigns each part of a vector or a table by itself, if the source has the same parts.
---@param assignment Assignment
---@param place Place
---@param new Literal
---@param old Literal
---@return boolean done
local function assignParts(assignment, place, new, old)
  if type(new) ~= "table" then return false end
  local parts, count = literals.items(place.node), 0
  if parts and #parts ~= #new then return resizeList(assignment, place, new, old) end
  for key in pairs(new) do
    count = count + 1
    if not (parts and parts[key] or literals.member(place.node, key)) then return false end
  end
  if count == 0 or not parts and count ~= #place.node.fields then return false end
  for key, value in pairs(new) do
    local part = stacks.within(place, parts and parts[key] or literals.member(place.node, key))
    assign(assignment, part, value, type(old) == "table" and old[key] or nil)
  end
  return true
end

---@param assignment Assignment
---@param place Place A literal.
---@param new Literal
local function assignLiteral(assignment, place, new)
  local node, current = place.node, literals.read(place.node)
  -- A scale that is written as one number stays so while it can.
  local isUniform = type(current) == "number" and literals.vectorKind(new) and new[1] == new[2] and new[1] == new[#new]
  if isUniform then new = new[1] end
  if literals.equal(new, current) then return end
  if math.type(current) == "float" and math.type(new) == "integer" then new = new + 0.0 end
  local style = styleAt(assignment, place)
  if node.parent and literals.isVector(node.parent) then style.floats = false end
  local patch = new == nil and node.field and not node.field.positional and patches.remove(place.file, node.field)
    or patches.replace(place.file, node, literals.format(new, style))
  addChange(assignment, place, "Change it", patch)
end

function assign(assignment, place, new, old)
  local own = stacks.follow(place, assignment.throughShared)
  if own.absent then
    if new == nil or literals.equal(new, old) then return end
    local text = literals.format(new, styleAt(assignment, own))
    addChange(assignment, own, "Add " .. own.absent, patches.addKey(own.file, own.node, own.absent, text))
  elseif own.node ~= place.node and literals.isLiteral(own.node) and not mayHaveGiven(literals.read(own.node), old) then
    -- Something that the editor cannot see has changed the value on its way.
    assignExpression(setmetatable({ throughShared = true }, { __index = assignment }), place, new, old)
  elseif assignParts(assignment, own, new, old) then
    return
  elseif literals.isLiteral(own.node) then
    assignLiteral(assignment, own, new)
  else
    assignExpression(assignment, own, new, old)
  end
end

---@param field string
---@return (string|number)[]
local function keysOf(field)
  local keys, node = {}, literals.parse("self" .. (field:find "^%[" and "" or ".") .. field)
  while node.kind == "index" do
    table.insert(keys, 1, node.key or files.refuse(field .. " cannot be written into the source."))
    node = node.base
  end
  return keys
end

---@param text string
---@param builtin boolean
---@return Literal value
---@return boolean isLiteral
local function readValue(text, builtin)
  local node = literals.parse(text)
  if not literals.isLiteral(node) then return nil, false end
  local value = literals.read(node)
  return builtin and literals.vectorKind(value) == "quat" and literals.eulerAngles(value) or value, true
end

---@param place Place
---@param keys (string|number)[]
---@param field string
---@return Place
local function descend(place, keys, field)
  for _, key in ipairs(keys) do
    local holder = stacks.follow(place, false)
    local member = stacks.member(holder, key)
    if not member then
      local reason = ("%s comes from the expression %s."):format(field, files.excerpt(holder.file, holder.node))
      files.refuse(reason, holder.file.path, holder.node.line)
    end
    place = member
  end
  return place
end

---Lists the singletons that the scene lacks, each with its new values.
---@param requests ValueRequest[]
---@param changes ValueChange[]
local function addSingletons(requests, changes)
  local entries = {}
  for _, request in ipairs(requests) do
    if request.wrap then
      local text = literals.format((readValue(request.text, true)), { braces = true })
      entries[request.wrap] = entries[request.wrap] or { stack = request.stack }
      table.insert(entries[request.wrap], request.field .. " = " .. text)
    end
  end
  for name, entry in pairs(entries) do
    local list = modules.objects.listOf(entry.stack)
    local patch = patches.add(list.file, list.node, 0, ("%s { %s }"):format(name, table.concat(entry, ", ")))
    patch.ownLine = true
    changes[#changes + 1] = { change = way(list, "Add " .. name, { patch }) }
  end
end

---@param request ValueRequest
---@param shares boolean
---@param new Literal
---@param old Literal
---@return ValueChange[]
local function changesForValue(request, shares, new, old)
  local keys = keysOf(request.field)
  local place = descend(stacks.constructorArgument(request.stack), keys, request.field)
  local assignment =
    { request = request, key = tostring(keys[#keys]), shares = shares, throughShared = false, changes = {} }
  assign(assignment, place, new, old)
  local hasObstacle = false
  for _, change in ipairs(assignment.changes) do
    hasObstacle = hasObstacle or change.obstacle ~= nil
  end
  if not hasObstacle or #keys > 1 or stacks.copies(place) == 1 then return assignment.changes end
  local style = styleAt(assignment, place)
  local text = literals.format(new, { angles = style.angles, floats = style.floats })
  local whole = { place = place, key = assignment.key, text = text, isTrue = new and true or false }
  for _, change in ipairs(assignment.changes) do
    change.whole = whole
  end
  return assignment.changes
end

---@param request ValueRequest
---@return Literal new What the source must give.
---@return Literal old What it gives now.
---@return boolean differs
local function readRequest(request)
  if request.refusal then files.refuse(request.refusal) end
  local new, isLiteral = readValue(request.text or "unknown", request.builtin)
  if not isLiteral then
    files.refuse(request.field .. " has a value that the editor cannot write. Type it in the file.")
  end
  local old, isKnown = readValue(request.old or "unknown", request.builtin)
  -- A script may have moved the object as the scene started, and will do so again.
  local moved = offsets.between(readValue(request.shown or "unknown", request.builtin), old)
  if moved and offsets.between(new, old) then new = offsets.along(new, moved, -1) end
  if request.isDerived then new = literals.withoutRoundingErrors(new, ANGLES[request.field]) end
  if math.type(old) == "float" and math.type(new) == "integer" then new = new + 0.0 end
  return new, old, not (isKnown and literals.equal(new, old))
end

---@param requests ValueRequest[]
---@param shares boolean
---@return ValueChange[]
function values.changesFor(requests, shares)
  local changes = {}
  for _, request in ipairs(requests) do
    local new, old, differs = readRequest(request)
    if differs and not request.wrap then
      local own = changesForValue(request, shares, new, old)
      table.move(own, 1, #own, #changes + 1, changes)
    end
  end
  addSingletons(requests, changes)
  return changes
end

---Writes each value over the text that its constructor has for it, wherever that leads.
---@param requests ValueRequest[] Of built-in properties.
---@return Patch[]
function values.overwrite(requests)
  local list = {}
  for _, request in ipairs(requests) do
    local place = descend(stacks.constructorArgument(request.stack), keysOf(request.field), request.field)
    local text = literals.format((readRequest(request)), { braces = true })
    list[#list + 1] = not place.absent and patches.replace(place.file, place.node, text) or nil
  end
  return list
end

return values
