-- Tells `perigee test` what the latest tick put on the screen.
local lib = ...

---@class UiProbed: Widget
---@field min number? of a slider
---@field max number?
---@field trackLeft number? on the screen
---@field trackWidth number?

---@param node UiNode
---@return UiProbed
local function describe(node)
  local box = node.box
  local widget = {
    kind = node.kind,
    label = node.label,
    value = node.value,
    position = vec2((box.left + box.right) / 2, (box.top + box.bottom) / 2),
    size = vec2(box.right - box.left, box.bottom - box.top),
    disabled = node.key ~= nil and not lib.screen.byKey[node.key],
    focused = node.key ~= nil and lib.focus.key == node.key,
  }
  if node.kind == "slider" then
    local left, width = lib.layout.track(node)
    widget.min, widget.max = node.low, node.high
    widget.trackLeft, widget.trackWidth = box.left + left * node.scale, width * node.scale
  end
  return widget
end

---@return UiProbed[]
return function()
  local widgets = {}
  for _, node in ipairs(lib.screen.tick == lib.engine.tick() and lib.screen.nodes or {}) do
    if node.label then widgets[#widgets + 1] = describe(node) end
  end
  return widgets
end
