-- Draws nodes that have been laid out. Each painter's origin is the centre of its node, and its lengths are in
-- proportion to the size of the text.
local lib = ...
local layout, pointer, focus, editing = lib.layout, lib.pointer, lib.focus, lib.editing

local WHITE, BLACK, INK = { 1, 1, 1, 1 }, { 0, 0, 0, 1 }, { 0.11, 0.1, 0.14, 1 }
local DISABLED_OPACITY = 0.4
local FADE_SECONDS = 0.1
local BLINK_SECONDS = 1
local ALIGNMENTS = { [0] = "left", [0.5] = "center", [1] = "right" }

---@param from UiColor
---@param to UiColor
---@param share number
---@return UiColor with the alpha of `from`
local function mix(from, to, share)
  local function channel(index) return from[index] + (to[index] - from[index]) * share end
  return { channel(1), channel(2), channel(3), from[4] }
end

---@param color UiColor
---@param opacity number
---@return UiColor
local function fade(color, opacity) return { color[1], color[2], color[3], color[4] * opacity } end

---@param color UiColor
---@return number from 0 to 1
local function luma(color) return 0.299 * color[1] + 0.587 * color[2] + 0.114 * color[3] end

---Scales the channels together, since mixing in white would wash out the hue.
---@param color UiColor
---@param gain number in luma
---@return UiColor
local function brighten(color, gain)
  local lifted = mix(color, WHITE, gain / 5)
  return mix(lifted, BLACK, -math.min(gain / math.max(luma(color), 0.1), 4 * gain) * (1 - luma(color)))
end

---The theme's colour of text, unless that would be hard to read on the fill.
---@param theme UiTheme
---@param fill UiColor
---@return UiColor
local function inkOn(theme, fill)
  if fill[4] < 0.5 or math.abs(luma(theme.text) - luma(fill)) > 0.35 then return theme.text end
  return luma(fill) > 0.5 and INK or WHITE
end

---@param node UiNode
---@return number
local function opacityOf(node) return node.disabled and DISABLED_OPACITY or 1 end

---@param g Graphics
---@param node UiNode
---@param text string
---@param x number
---@param align string
---@param color UiColor
local function write(g, node, text, x, align, color)
  g:text(text, x, 0, { color = fade(color, opacityOf(node)), size = node.size, font = node.theme.font, align = align })
end

---A raised, rounded surface with a soft shadow.
---@param g Graphics
---@param node UiNode
---@param fill UiColor
---@param radius number
---@param lift number how far it stands above what is behind
local function slab(g, node, fill, radius, lift)
  local w, h = node.w, node.h
  if lift > 0 then
    g:rect(0, lift * 0.6, w, h, { color = fade(node.theme.shadow, fill[4]), radius = radius, blur = lift * 2 })
  end
  g:rect(0, 0, w, h, { color = mix(fill, WHITE, 0.05), gradient = mix(fill, BLACK, 0.1), radius = radius })
  local edge = { color = fade(WHITE, 0.1 * fill[4]), radius = math.max(radius - 0.5, 0), outline = true, size = 1 }
  g:rect(0, 0, math.max(w - 1, 0), math.max(h - 1, 0), edge)
end

---@param g Graphics
---@param node UiNode
---@param radius number
local function focusRing(g, node, radius)
  local gap = node.size / 6
  local style = { color = fade(node.theme.accent, node.ring), outline = true, size = node.size / 9 }
  style.radius = radius > 0 and radius + gap or 0
  g:rect(0, 0, node.w + 2 * gap, node.h + 2 * gap, style)
end

---Draws what all controls have in common, and returns the colour for their text.
---@param g Graphics
---@param node UiNode
---@param fill UiColor
---@param lift number
---@return UiColor
local function base(g, node, fill, lift)
  local radius = math.min(node.theme.radius, node.w / 2, node.h / 2)
  local lit = mix(brighten(fill, 0.14 * node.glow), BLACK, 0.3 * node.sink)
  slab(g, node, fade(lit, opacityOf(node)), radius, node.disabled and 0 or lift)
  if node.ring > 0 then focusRing(g, node, radius) end
  return inkOn(node.theme, fill)
end

---A control with its label on the left lies flatter than a button.
---@param g Graphics
---@param node UiNode
local function labelledBase(g, node)
  local ink = base(g, node, mix(node.theme.control, node.theme.panel, 0.5), 0)
  write(g, node, node.text, layout.inset(node) - node.w / 2, "left", ink)
end

---@param node UiNode
---@return UiColor
local function wellColor(node)
  return fade(mix(node.theme.panel, BLACK, luma(node.theme.panel) > 0.5 and 0.2 or 0.4), opacityOf(node))
end

---@param node UiNode
---@return UiColor
local function accentOf(node) return fade(node.color or node.theme.accent, opacityOf(node)) end

---@param g Graphics
---@param node UiNode
---@param x number
---@param radius number
local function knob(g, node, x, radius)
  if not node.disabled then g:circle(x, radius * 0.2, radius, { color = node.theme.shadow, blur = radius * 0.6 }) end
  g:circle(x, 0, radius, { color = node.disabled and mix(WHITE, node.theme.panel, 1 - DISABLED_OPACITY) or WHITE })
end

---@type table<string, fun(g: Graphics, node: UiNode)>
local painters = {}

function painters.button(g, node)
  g:translate(0, node.size * (0.08 * node.sink - 0.04 * node.glow))
  local lift = node.size * (0.2 + 0.1 * node.glow) * (1 - 0.8 * node.sink)
  write(g, node, node.text, 0, "center", base(g, node, node.color or node.theme.control, lift))
  if node.draw then node.draw(g, node.w, node.h) end
end

function painters.slider(g, node)
  labelledBase(g, node)
  local left, width = layout.track(node)
  local start, filled, thickness = left - node.w / 2, width * node.share, node.size / 3
  g:rect(start + width / 2, 0, width + thickness, thickness, { color = wellColor(node), radius = thickness / 2 })
  g:rect(start + filled / 2, 0, filled + thickness, thickness, { color = accentOf(node), radius = thickness / 2 })
  knob(g, node, start + filled, node.size * (0.46 + 0.06 * node.glow))
end

function painters.toggle(g, node)
  labelledBase(g, node)
  local width, height = node.size * 2.3, node.size * 1.25
  local x = node.w / 2 - layout.inset(node) * 0.8 - width / 2
  g:rect(x, 0, width, height, { color = mix(wellColor(node), accentOf(node), node.switch), radius = height / 2 })
  knob(g, node, x + (width - height) * (node.switch - 0.5), height * 0.38)
end

---The text scrolls to keep the caret in view. `textStart` tells the next tick's click where it began.
---@param g Graphics
---@param node UiNode
---@param left number of the well
---@param width number
local function fieldContents(g, node, left, width)
  local inset, ink = node.size / 2, inkOn(node.theme, wellColor(node))
  local caret = focus.key == node.key and editing.widthUpTo(g, node, node.value, editing.caretOf(node))
  node.textStart = math.min(inset, width - inset - (caret or 0))
  g:clip(left + width / 2, 0, math.max(width - inset, 0), node.h)
  local isEmpty = node.value == ""
  write(
    g,
    node,
    isEmpty and node.placeholder or node.value,
    left + node.textStart,
    "left",
    fade(ink, isEmpty and 0.4 or 1)
  )
  if caret and editing.restedFor % BLINK_SECONDS < BLINK_SECONDS * 0.6 then
    g:rect(left + node.textStart + caret, 0, node.size / 12, node.size * 1.1, { color = accentOf(node) })
  end
end

function painters.textField(g, node)
  labelledBase(g, node)
  local left, width = layout.track(node)
  left = left - node.w / 2
  local border = layout.inset(node) * 0.4
  local height, radius = math.max(node.h - 2 * border, 0), math.max(node.theme.radius - border, 0)
  g:rect(left + width / 2, 0, width, height, { color = wellColor(node), radius = radius })
  if focus.key == node.key then
    local style =
      { color = fade(accentOf(node), 1 - node.ring), radius = radius, outline = true, size = node.size / 12 }
    g:rect(left + width / 2, 0, width, height, style)
  end
  fieldContents(g, node, left, width)
end

-- Outside a panel, a shadow keeps the text legible on any picture.
function painters.label(g, node)
  local align, color = node.align or 0.5, fade(node.color or node.theme.text, opacityOf(node))
  local style = { size = node.size, font = node.theme.font, align = ALIGNMENTS[align], wrap = node.wrap }
  local x = node.w * (align - 0.5)
  if not node.isOnPanel and luma(color) > 0.5 then
    style.color = fade(node.theme.shadow, color[4])
    g:text(node.text, x, math.max(node.size / 16, 1.5), style)
  end
  style.color = color
  g:text(node.text, x, 0, style)
end

function painters.custom(g, node) node.draw(g, node.w, node.h) end

function painters.panel(g, node)
  local radius = math.min(node.theme.radius * 1.7, node.w / 2, node.h / 2)
  slab(g, node, node.color or node.theme.panel, radius, node.theme.size * 0.9)
end

---@param from number?
---@param isOn boolean
---@return number from 0 to 1
local function ease(from, isOn)
  local goal, step = isOn and 1 or 0, lib.engine.tickSeconds() / FADE_SECONDS
  return from and math.min(math.max(goal, from - step), from + step) or goal
end

local paint = {}

---Moves a control's looks on from those of the frame before. A new control starts at rest.
---@param node UiNode
---@param before UiNode?
function paint.animate(node, before)
  local isFocused = focus.key == node.key and focus.isShown
  local isHovered = not node.disabled and pointer.hovered == node.key
  local isPressed = node.activated or isHovered and pointer.grabbed == node.key
  node.ring = ease(before and before.ring, isFocused)
  node.glow = ease(before and before.glow, isFocused or isHovered and not focus.isShown)
  node.sink = node.kind == "button" and isPressed and 1 or ease(before and before.sink, false)
  node.switch = ease(before and before.switch, node.value == true)
end

---@param g Graphics
---@param node UiNode
function paint.node(g, node)
  local painter, box = painters[node.kind], node.box
  if not painter then return end
  if node.modal then g:rect(g.width / 2, g.height / 2, g.width, g.height, { color = node.theme.shadow }) end
  g:translate((box.left + box.right) / 2, (box.top + box.bottom) / 2)
  g:scale(node.scale)
  painter(g, node)
  lib.engine.resetCanvas()
end

return paint
