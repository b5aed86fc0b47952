-- Parses Lua into a tree of its expressions, each with its bytes in the file, and resolves local variables. Statements
-- leave only what the editor needs: which variables they declare and assign, and what each function returns.
local modules = ...
local lexer = modules.lexer

local parser = {}

---@alias SyntaxKind
---| "constant" # nil, a boolean, a number or a string
---| "name" # a variable, or `...`
---| "table"
---| "function"
---| "call"
---| "index"
---| "unary"
---| "binary"
---| "parentheses"

---@class SyntaxNode
---@field kind SyntaxKind
---@field start integer Its first byte.
---@field stop integer Its last byte.
---@field line integer
---@field parent SyntaxNode?
---@field field SyntaxField? If it is a value in a table.
---@field initializes Variable? If it is the first value of a local.
---@field text string Of a constant or a name; an operator.
---@field variable Variable? Of a name that is not global.
---@field fields SyntaxField[] Of a table.
---@field scope Variable? Of a table: the latest variable that is visible in it.
---@field func SyntaxFunction Of a function.
---@field callee SyntaxNode Of a call.
---@field arguments SyntaxNode[]
---@field method string? Of a call with a colon.
---@field base SyntaxNode What is indexed, or the only or left operand.
---@field right SyntaxNode
---@field key (string|number)? Of an index, if it is a constant.

---@class SyntaxField
---@field key (string|number|false)? Its position if it is positional; false if the key is not a constant.
---@field positional boolean
---@field value SyntaxNode
---@field start integer
---@field stop integer
---@field separator integer? The byte of the comma or semicolon after it.

---@class Variable
---@field name string
---@field previous Variable? The one declared before it that is still in scope.
---@field func SyntaxFunction
---@field parameter integer? Its position, if it is one.
---@field value SyntaxNode? What it is declared with.
---@field changes boolean? It, or a field of it, is assigned to.
---@field members table<string, SyntaxNode> The values that its fields are assigned.
---@field uses SyntaxNode[]

---@class SyntaxFunction
---@field start integer
---@field stop integer
---@field parametersEnd integer The byte after its last parameter.
---@field isVararg boolean?
---@field firstLine integer The line of `function`.
---@field openLine integer The line of its parenthesis. Lua takes one of these two as that of its definition.
---@field lastLine integer
---@field parameters Variable[]
---@field calls SyntaxNode[] In the order in which they end.
---@field results SyntaxNode[] The first value of each `return`.

---@class SyntaxTree
---@field main SyntaxFunction
---@field functions SyntaxFunction[]
---@field names SyntaxNode[] In the order of the file.

---@type SyntaxToken[], integer, SyntaxToken
local tokens, position, token
---@type SyntaxTree, SyntaxFunction, Variable?
local tree, func, scope
local expression, block ---@type (fun(limit?: integer): SyntaxNode), fun()

-- From the loosest to the tightest, as in the reference manual.
local PRECEDENCE = {} ---@type table<string, integer>
local LEVELS = { "or", "and", "< > <= >= ~= ==", "|", "~", "&", "<< >>", "..", "+ -", "* / // %", "", "^" }
for level, operators in ipairs(LEVELS) do
  for operator in operators:gmatch "%S+" do
    PRECEDENCE[operator] = level
  end
end
local UNARY_PRECEDENCE = PRECEDENCE["^"] - 1
local UNARY = { ["not"] = true, ["-"] = true, ["#"] = true, ["~"] = true }
local BLOCK_ENDS = { [""] = true, ["end"] = true, ["else"] = true, ["elseif"] = true, ["until"] = true }
parser.PRECEDENCE = PRECEDENCE

---@return SyntaxToken
local function take()
  local taken = token
  if taken.text == "" then error("the file ends too soon", 0) end
  position = position + 1
  token = tokens[position]
  return taken
end

---@param text string
---@return SyntaxToken?
local function accept(text) return token.text == text and take() or nil end

---@param text string
---@return SyntaxToken
local function expect(text) return accept(text) or error(("line %d lacks '%s'"):format(token.line, text), 0) end

---Makes a node that ends with the last token that was taken.
---@param kind SyntaxKind
---@param first SyntaxToken|SyntaxNode
---@param node table
---@return SyntaxNode
local function finish(kind, first, node)
  node.kind, node.start, node.stop, node.line = kind, first.start, tokens[position - 1].stop, first.line
  for _, part in ipairs { "base", "right", "callee" } do
    if node[part] then node[part].parent = node end
  end
  return node
end

---@param name string
---@param value SyntaxNode?
---@return Variable
local function declare(name, value)
  scope = { name = name, previous = scope, func = func, value = value, uses = {}, members = {} }
  if value then value.initializes = scope end
  return scope
end

---@param innermost Variable?
---@param name string
---@return Variable?
function parser.lookUp(innermost, name)
  while innermost and innermost.name ~= name do
    innermost = innermost.previous
  end
  return innermost
end

---@return SyntaxNode
local function name()
  local word = take()
  local node = finish("name", word, { text = word.text, variable = parser.lookUp(scope, word.text) })
  if node.variable then table.insert(node.variable.uses, node) end
  tree.names[#tree.names + 1] = node
  return node
end

---@return SyntaxNode[]
local function expressionList()
  local list = {}
  repeat
    list[#list + 1] = expression()
  until not accept ","
  return list
end

---@param node SyntaxNode
---@return (string|number)?
local function constantKey(node)
  local value = node.kind == "constant" and assert(load("return " .. node.text))()
  return type(value) ~= "boolean" and value or nil
end

---@param count integer How many positional fields came before it.
---@return SyntaxField
local function tableField(count)
  local field = { start = token.start, positional = false }
  if accept "[" then
    field.key = constantKey(expression()) or false
    expect "]"
    expect "="
  elseif token.text:find "^[%a_]" and tokens[position + 1].text == "=" then
    field.key = take().text
    take()
  else
    field.key, field.positional = count + 1, true
  end
  field.value = expression()
  field.value.field, field.stop = field, field.value.stop
  local separator = accept "," or accept ";"
  field.separator = separator and separator.start
  return field
end

---@return SyntaxNode
local function tableConstructor()
  local open, node, count = take(), { fields = {}, scope = scope }, 0
  while not accept "}" do
    local field = tableField(count)
    count = count + (field.positional and 1 or 0)
    field.value.parent, node.fields[#node.fields + 1] = node, field
  end
  return finish("table", open, node)
end

---@param first SyntaxToken
---@return SyntaxFunction
local function beginFunction(first)
  func = {
    start = first.start,
    stop = first.stop,
    parametersEnd = first.stop,
    firstLine = first.line,
    openLine = first.line,
    lastLine = first.line,
    parameters = {},
    calls = {},
    results = {},
  }
  tree.functions[#tree.functions + 1] = func
  return func
end

---@param text string
local function addParameter(text)
  local variable = declare(text)
  func.isVararg = text == "..."
  if func.isVararg then return end
  table.insert(func.parameters, variable)
  variable.parameter = #func.parameters
end

---@param keyword SyntaxToken
---@param isMethod boolean?
---@return SyntaxNode
local function functionBody(keyword, isMethod)
  local outer, outerScope = func, scope
  local own = beginFunction(keyword)
  own.openLine = expect("(").line
  if isMethod then addParameter "self" end
  while not accept ")" do
    addParameter(take().text)
    accept ","
  end
  own.parametersEnd = tokens[position - 2].stop + 1
  block()
  local ending = expect "end"
  own.lastLine, own.stop = ending.line, ending.stop
  func, scope = outer, outerScope
  return finish("function", keyword, { func = own })
end

---@return boolean
local function atString() return token.text:find "^[\"']" ~= nil or token.text:find "^%[=*%[" ~= nil end

---@param callee SyntaxNode
---@param method string?
---@return SyntaxNode
local function call(callee, method)
  local arguments = {}
  if token.text == "{" then
    arguments[1] = tableConstructor()
  elseif atString() then
    local text = take()
    arguments[1] = finish("constant", text, { text = text.text })
  elseif expect "(" and not accept ")" then
    arguments = expressionList()
    expect ")"
  end
  local node = finish("call", callee, { callee = callee, arguments = arguments, method = method })
  for _, argument in ipairs(arguments) do
    argument.parent = node
  end
  func.calls[#func.calls + 1] = node
  return node
end

---@return SyntaxNode
local function suffixedExpression()
  local node
  local open = accept "("
  if open then
    local inner = expression()
    expect ")"
    node = finish("parentheses", open, { base = inner })
  else
    node = name()
  end
  while true do
    if accept "." then
      node = finish("index", node, { base = node, key = take().text })
    elseif accept "[" then
      local key = constantKey(expression())
      expect "]"
      node = finish("index", node, { base = node, key = key })
    elseif accept ":" then
      node = call(node, take().text)
    elseif token.text == "(" or token.text == "{" or atString() then
      node = call(node)
    else
      return node
    end
  end
end

---@return SyntaxNode
local function operand()
  local text = token.text
  if UNARY[text] then
    local operator = take()
    return finish("unary", operator, { text = text, base = expression(UNARY_PRECEDENCE) })
  elseif text == "nil" or text == "true" or text == "false" or text:find "^%.?%d" or atString() then
    return finish("constant", take(), { text = text })
  elseif text == "..." then
    return name()
  elseif text == "{" then
    return tableConstructor()
  elseif text == "function" then
    return functionBody(take())
  end
  return suffixedExpression()
end

function expression(limit)
  local node = operand()
  while (PRECEDENCE[token.text] or 0) > (limit or 0) do
    local operator = take().text
    local isRightAssociative = operator == ".." or operator == "^"
    local right = expression(PRECEDENCE[operator] - (isRightAssociative and 1 or 0))
    node = finish("binary", node, { text = operator, base = node, right = right })
  end
  return node
end

---@param target SyntaxNode
---@param value SyntaxNode?
local function assign(target, value)
  local root = target
  while root.kind == "index" do
    root = root.base
  end
  if not root.variable then return end
  root.variable.changes = true
  if target.base == root and type(target.key) == "string" then root.variable.members[target.key] = value end
end

---@param ending string?
local function scopedBlock(ending)
  local outer = scope
  block()
  scope = outer
  if ending then expect(ending) end
end

---What follows the first token of each kind of statement.
---@type table<string, fun(keyword: SyntaxToken)>
local statements = {}

statements[";"] = function() end
statements["break"] = function() end
statements["goto"] = function() take() end
statements["do"] = function() scopedBlock "end" end

statements["::"] = function()
  take()
  expect "::"
end

statements["while"] = function()
  expression()
  expect "do"
  scopedBlock "end"
end

statements["repeat"] = function()
  local outer = scope
  block()
  expect "until"
  expression()
  scope = outer
end

statements["if"] = function()
  repeat
    expression()
    expect "then"
    scopedBlock()
  until not accept "elseif"
  if accept "else" then scopedBlock() end
  expect "end"
end

---@return string[]
local function nameList()
  local names = {}
  repeat
    names[#names + 1] = take().text
    if accept "<" and take() then expect ">" end
  until not accept ","
  return names
end

statements["for"] = function()
  local outer, names = scope, nameList()
  take()
  expressionList()
  expect "do"
  for _, text in ipairs(names) do
    declare(text)
  end
  scopedBlock "end"
  scope = outer
end

statements["function"] = function(keyword)
  local target, isMethod = name(), false
  while token.text ~= "(" do
    isMethod = take().text == ":"
    target = finish("index", target, { base = target, key = take().text })
  end
  assign(target, functionBody(keyword, isMethod))
end

statements["local"] = function()
  local keyword = accept "function"
  if keyword then
    local variable = declare(take().text)
    variable.value = functionBody(keyword)
    return
  end
  local names = nameList()
  local values = accept "=" and expressionList() or {}
  for i, text in ipairs(names) do
    declare(text, values[i])
  end
end

statements["return"] = function()
  if not BLOCK_ENDS[token.text] and token.text ~= ";" then table.insert(func.results, expressionList()[1]) end
end

local function assignmentOrCall()
  local targets = {}
  repeat
    targets[#targets + 1] = suffixedExpression()
  until not accept ","
  if not accept "=" then return end
  local values = expressionList()
  for i, target in ipairs(targets) do
    assign(target, values[i])
  end
end

function block()
  while not BLOCK_ENDS[token.text] do
    local statement = statements[token.text]
    if statement then
      statement(take())
    else
      assignmentOrCall()
    end
  end
end

---Raises an error for some text that is not Lua, but does not check all of it.
---@param code string From `lexer.normalize`.
---@return SyntaxTree
function parser.parse(code)
  tokens, position, scope = lexer.read(code), 1, nil
  token = tokens[1]
  tree = { functions = {}, names = {}, main = func }
  tree.main = beginFunction { text = "", start = 1, stop = 0, line = 0 }
  declare "..."
  block()
  return tree
end

---@param node SyntaxNode A table.
---@param key string|number
---@return SyntaxField? field The last with that key, which is the one that counts.
function parser.findField(node, key)
  for i = #node.fields, 1, -1 do
    if node.fields[i].key == key then return node.fields[i] end
  end
end

---@param source SyntaxTree
---@param range { start: integer, stop: integer }
---@param list SyntaxNode A table, in any file.
---@return SyntaxNode? name The first in the range that would mean something else in that table.
function parser.firstNameOutOfScope(source, range, list)
  for _, node in ipairs(source.names) do
    local variable = node.variable
    local isOwn = variable and variable.func.start >= range.start and variable.func.start <= range.stop
    local isWithin = node.start >= range.start and node.stop <= range.stop
    if isWithin and not isOwn and parser.lookUp(list.scope, node.text) ~= variable then return node end
  end
end

---@param node SyntaxNode
---@return string? name The global function that it calls, such as "vec2" or "math.rad".
function parser.globalCallee(node)
  if node.kind ~= "call" or node.method then return nil end
  local callee, member = node.callee, ""
  if callee.kind == "index" then
    callee, member = callee.base, "." .. tostring(callee.key)
  end
  return callee.kind == "name" and not callee.variable and callee.text .. member or nil
end

---@param node SyntaxNode
---@return boolean
function parser.mayBeManyValues(node) return node.kind == "call" or node.kind == "name" and node.text == "..." end

return parser
