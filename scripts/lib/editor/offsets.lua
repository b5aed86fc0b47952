-- Adding a difference to what an expression gives: in the expression itself, or in an argument that it adds to.
local modules = ...
local files, literals, parser = modules.files, modules.literals, modules.parser
local patches, stacks = modules.patches, modules.stacks

local offsets = {}

local SIGNS = { ["+"] = 1, ["-"] = -1 }

---@param a Literal A number or a vector.
---@param b Literal
---@param factor number
---@return Literal sum a + b * factor
function offsets.along(a, b, factor)
  if type(a) == "number" then return a + b * factor end
  local sum = {}
  for i = 1, #a do
    sum[i] = a[i] + b[i] * factor
  end
  return literals.vector(literals.vectorKind(a), sum)
end

---@param new Literal
---@param old Literal
---@return Literal? difference Nil unless they are numbers, or vectors of one kind.
function offsets.between(new, old)
  local kind = literals.vectorKind(new)
  local areVectors = kind and kind ~= "quat" and kind == literals.vectorKind(old)
  return (areVectors or type(new) == "number" and type(old) == "number") and offsets.along(new, old, -1) or nil
end

---@param difference Literal
---@return boolean
local function isZero(difference) return literals.equal(difference, offsets.along(difference, difference, -1)) end

---Whether an expression is sure to be a vector, and not a plain list, to which nothing can be added.
---@param place Place
---@return boolean
local function isVector(place)
  local node = stacks.follow(place, true).node
  local isArithmetic = node.kind == "binary" and parser.PRECEDENCE[node.text] >= parser.PRECEDENCE["+"]
  return isArithmetic
    or node.kind == "unary"
    or node.kind == "call" and (node.method or literals.isVector(node)) ~= false
end

---@param node SyntaxNode
---@return integer? sign That of its right operand, if it is a sum or a difference.
local function signOf(node) return node.kind == "binary" and SIGNS[node.text] or nil end

---Writes the difference after the expression.
---@param place Place
---@param difference Literal
---@param style LiteralStyle
---@return Patch?
---@return string? excerpt Of the result.
function offsets.append(place, difference, style)
  local node, file, isNumber = place.node, place.file, type(difference) == "number"
  if not isNumber and not isVector(place) then return nil end
  local base, sign = node, signOf(node)
  -- A second offset goes into the first.
  if sign and literals.isLiteral(node.right) and type(literals.read(node.right)) == type(difference) then
    difference, base = offsets.along(difference, literals.read(node.right), sign), node.base
  end
  local isNegative = isNumber and difference < 0
  local term = literals.format(isNegative and -difference or difference, { angles = style.angles })
  local text = files.text(file, base)
  if base.kind == "binary" and parser.PRECEDENCE[base.text] < parser.PRECEDENCE["+"] then text = "(" .. text .. ")" end
  local suffix = isZero(difference) and "" or (isNegative and " - " or " + ") .. term
  return patches.replace(file, node, text .. suffix), files.excerpt(file, base) .. suffix
end

---The argument, in a call that made only this object, that an expression such as `y + RADIUS` adds or subtracts.
---@param place Place
---@param level integer Of the expression in the stack.
---@return Place? argument
---@return integer sign
local function findArgument(place, level)
  if place.absent or not place.level then return nil, 0 end
  if place.level > level and stacks.copies(place) == 1 then return stacks.follow(place, false), 1 end
  local rightSign = signOf(place.node)
  local further = rightSign and stacks.within(place, place.node.base) or stacks.step(place, true)
  if not further then return nil, 0 end
  local found, sign = findArgument(further, level)
  if found or not rightSign then return found, sign end
  found, sign = findArgument(stacks.within(place, place.node.right), level)
  return found, sign * rightSign
end

---Changes the literals of an expression where it has them, and appends the difference elsewhere.
---@param place Place
---@param difference Literal
---@param style LiteralStyle
---@param list Patch[]
---@return boolean done
local function shift(place, difference, style, list)
  if isZero(difference) then return true end
  local node, items = place.node, type(difference) == "table" and literals.items(place.node)
  if items and #items == #difference then
    for i, item in ipairs(items) do
      if not shift(stacks.within(place, item), difference[i], style, list) then return false end
    end
    return true
  end
  local value = literals.isLiteral(node) and literals.read(node)
  local patch = type(value) == "number"
      and type(difference) == "number"
      and patches.replace(place.file, node, literals.format(value + difference, { angles = style.angles }))
    or value == false and offsets.append(place, difference, style)
  list[#list + 1] = patch or nil
  return patch and true or false
end

---Adds the difference to an argument that the expression is a sum of.
---@param place Place
---@param difference Literal
---@param style LiteralStyle
---@return Place? argument
---@return Patch[] patches All within it.
function offsets.inArgument(place, difference, style)
  if not signOf(stacks.follow(place, true).node) then return nil, {} end
  local argument, sign = findArgument(place, place.level or 0)
  local list, signed = {}, offsets.along(difference, difference, sign - 1)
  return argument and not argument.absent and shift(argument, signed, style, list) and argument or nil, list
end

return offsets
