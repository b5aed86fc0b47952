-- Adding, copying, moving and removing the entries that list objects in a scene or in a parent.
local modules = ...
local files, parser, patches = modules.files, modules.parser, modules.patches
local choices, stacks, values = modules.choices, modules.stacks, modules.values

local objects = {}

---The entry of a list that an object came from.
---@class ObjectEntry
---@field file SourceFile
---@field field SyntaxField
---@field call SyntaxNode The call that made it, which is the entry or the value of a variable in it.
---@field made integer How many objects it has made.
---@field selected table<integer, boolean> The `id` of each of those that the edit is about.
---@field selectedCount integer

---@param node SyntaxNode
---@return SyntaxNode outer The largest expression that may have it as its value, such as `hard and spikes()`.
local function outermost(node)
  local parent = node.parent
  local passesOn = parent and (parent.kind == "parentheses" or parent.text == "and" or parent.text == "or")
  return passesOn and outermost(assert(parent)) or node
end

---@param call SyntaxNode
---@return SyntaxField?
local function fieldListing(call)
  local node = outermost(call)
  if node.field then return node.field.positional and node.field or nil end
  local found = {}
  for _, use in ipairs(node.initializes and not node.initializes.changes and node.initializes.uses or {}) do
    local field = outermost(use).field
    if field and field.positional then found[#found + 1] = field end
  end
  return #found == 1 and found[1] or nil
end

---@param stack SourceStack
---@return SourceFrame frame The innermost whose call is listed.
---@return SyntaxField field
local function findListing(stack)
  if #stack == 0 then files.refuse "No script lists this object. It comes from a map, or the engine made it." end
  for _, frame in ipairs(stack) do
    if not frame.direct and frame ~= stack[1] and not frame.isRoot then break end
    local field = stacks.resolve(frame).call and fieldListing(frame.call)
    if field then return frame, field end
  end
  return files.refuse("A loop or a script adds this object, so no list names it.", stack[1].path, stack[1].line)
end

---@param requests ObjectRequest[]
---@return ObjectEntry[]
local function entriesOf(requests)
  local entries, byField = {}, {}
  for _, request in ipairs(requests) do
    local frame, field = findListing(request.stack)
    local entry = byField[field]
      or { file = frame.file, field = field, call = frame.call, made = frame.roots, selected = {}, selectedCount = 0 }
    if not byField[field] then entries[#entries + 1] = entry end
    byField[field], entry.selected[request.object] = entry, true
    entry.selectedCount = entry.selectedCount + (frame.isRoot and 1 or 0)
  end
  return entries
end

---@param entries ObjectEntry[]
---@return Obstacle?
---@return string? label To follow a verb.
local function firstSharedEntry(entries)
  for _, entry in ipairs(entries) do
    if entry.selectedCount < entry.made then
      local excerpt, path, line = files.excerpt(entry.file, entry.field), entry.file.path, entry.field.value.line
      local reason = entry.selectedCount == 0 and "This object is only a part of what %s makes."
        or "%s makes " .. entry.made .. " objects."
      return { reason = reason:format(excerpt), path = path, line = line }, (" %s at %s:%d"):format(excerpt, path, line)
    end
  end
end

---@param stack SourceStack Of an object or a scene.
---@return Place list The table that lists its parts.
function objects.listOf(stack)
  local list = stacks.constructorArgument(stack)
  if list.node.kind ~= "table" then
    local reason = ("The list is %s, which is not written out here."):format(files.excerpt(list.file, list.node))
    files.refuse(reason, list.file.path, list.node.line)
  end
  return list
end

---@param file SourceFile
---@param range { start: integer, stop: integer }
---@param to SourceFile
---@param list SyntaxNode
local function checkVariables(file, range, to, list)
  local name = parser.firstNameOutOfScope(file, range, list)
  local reason = "This uses %s, which means something else, or nothing, at %s:%d."
  if name then files.refuse(reason:format(name.text, to.path, list.line), file.path, name.line) end
end

---@param entry ObjectEntry
---@param range { start: integer, stop: integer }
---@param list Patch[]
---@return string? text The range with the patches that lie in it, and without its indentation.
---@return Patch[] others
local function textOf(entry, range, list)
  local within, others = {}, {}
  for _, patch in ipairs(list) do
    local isWithin = patch.file == entry.file and patch.start >= range.start and patch.stop <= range.stop
    table.insert(isWithin and within or others, patch)
  end
  local text = patches.applyWithin(entry.file, within, range)
  return text and patches.reindent(text, patches.indentAt(entry.file.bytes, range.start), ""), others
end

---@param field SyntaxField
---@return integer
local function positionOf(field)
  local fields, position = assert(field.value.parent).fields, 1
  while fields[position] ~= field do
    position = position + 1
  end
  return position
end

---@param request EditRequest
---@return Way[], Obstacle?
function objects.delete(request)
  local entries, list = entriesOf(request.objects), {}
  for i, entry in ipairs(entries) do
    list[i] = patches.remove(entry.file, entry.field)
  end
  local obstacle, label = firstSharedEntry(entries)
  return { { label = "Delete" .. (label or ""), patches = list } }, obstacle
end

---The copy gets its new values if they can be written within its own text, and otherwise lies on the original.
---@param entry ObjectEntry
---@param requests ValueRequest[]
---@return string
local function copyOf(entry, requests)
  local range = entry.call.start >= entry.field.start and entry.call.stop <= entry.field.stop and entry.field
    or entry.call
  checkVariables(entry.file, range, entry.file, assert(entry.field.value.parent))
  local own = {}
  for _, request in ipairs(requests) do
    if entry.selected[request.object] then own[#own + 1] = request end
  end
  local canChange, changes = pcall(values.changesFor, own, false)
  local ways = canChange and choices.list(changes) or {}
  ways[#ways + 1] = canChange and { label = "", patches = values.overwrite(own) } or nil
  for _, way in ipairs(ways) do
    local text, others = textOf(entry, range, way.patches)
    if text and #others == 0 then return text end
  end
  return (assert(textOf(entry, range, {})))
end

---@param request EditRequest
---@return Way[], Obstacle?
function objects.duplicate(request)
  local entries, list = entriesOf(request.objects), {}
  for i, entry in ipairs(entries) do
    list[i] = patches.add(entry.file, entry.field.value.parent, positionOf(entry.field), copyOf(entry, request.values))
  end
  local obstacle, label = firstSharedEntry(entries)
  return { { label = "Duplicate" .. (label or ""), patches = list } }, obstacle
end

---@param entries ObjectEntry[]
---@param parent Place
---@param list Patch[] The new poses.
---@return Patch[]?
local function moveEntries(entries, parent, list)
  local moves = {}
  for _, entry in ipairs(entries) do
    local text
    text, list = textOf(entry, entry.field, list)
    if not text then return nil end
    moves[#moves + 1] = patches.remove(entry.file, entry.field)
    moves[#moves + 1] = patches.append(parent.file, parent.node, (text:gsub("\r?\n", patches.lineEnding(parent.file))))
  end
  return table.move(list, 1, #list, #moves + 1, moves)
end

---@param request EditRequest
---@return Way[], Obstacle?
function objects.reparent(request)
  local entries, parent = entriesOf(request.objects), objects.listOf(request.parent)
  local shared = firstSharedEntry(entries)
  if shared then error(shared) end
  if stacks.copies(parent) > 1 then
    local reason = ("This line makes the new parent and %d like it."):format(stacks.copies(parent) - 1)
    files.refuse(reason, parent.file.path, parent.node.line)
  end
  for _, entry in ipairs(entries) do
    checkVariables(entry.file, entry.field, parent.file, parent.node)
  end
  local poses, obstacle = choices.list(values.changesFor(request.values, false))
  local ways = {}
  for _, pose in ipairs(poses) do
    local moves = moveEntries(entries, parent, pose.patches)
    if moves then ways[#ways + 1] = { label = pose.label, patches = moves } end
  end
  return ways, obstacle
end

---The lists that give the scene's objects, and that are in a function with no parameters, such as a level's own.
---@param requests ObjectRequest[]
---@return Place[] lists The longest first.
local function listsOfOneScene(requests)
  local lists, seen = {}, {}
  for _, request in ipairs(requests) do
    local isListed, frame, field = pcall(findListing, request.stack)
    local node = isListed and #frame.func.parameters == 0 and frame.roots == 1 and field.value.parent
    if node and not seen[node] then
      lists[#lists + 1], seen[node] = { node = node, file = frame.file, stack = request.stack }, true
    end
  end
  table.sort(lists, function(a, b) return #a.node.fields > #b.node.fields end)
  return lists
end

---@param request EditRequest
---@param list Place
---@param reach string To end the label.
---@return Way
---@return boolean isPlaced Whether it goes where it was asked to.
local function addTo(request, list, reach)
  local changes, text, isPlaced = {}, request.text, true
  if request.prefab then
    text, isPlaced = modules.prefabs.call(list, request.prefab, text, changes)
  end
  local patch = patches.append(list.file, list.node, text)
  patch.ownLine, changes[#changes + 1] = true, patch
  return { label = ("Add it at %s:%d%s"):format(list.file.path, list.node.line, reach), patches = changes }, isPlaced
end

---@param request EditRequest
---@return Way[], Obstacle?
function objects.add(request)
  local scene, isShared = objects.listOf(request.parent), #request.parent[1].func.parameters > 0
  local way, isPlaced = addTo(request, scene, isShared and ", for each of those scenes" or "")
  local ways, reason = { way }, isShared and "This function may make other scenes too."
  local own = isShared and listsOfOneScene(request.objects)[1]
  if own then
    local canAdd, ownWay = pcall(addTo, request, own, "")
    if canAdd then table.insert(ways, 1, ownWay) end
  end
  if not isPlaced then reason = request.prefab .. " takes no position, so it will not be where you clicked." end
  return ways, reason and { reason = reason, path = scene.file.path, line = scene.node.line } or nil
end

return objects
