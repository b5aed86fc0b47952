---@meta

---Menus, for the mouse, a finger, the keyboard and gamepads. Call a widget's function from `drawUI` in every tick in
---which it should be on the screen. Widgets that are in no group stack in a column in the centre.
---@class UI
---@field theme Theme The look of all widgets. Set its keys, or assign a table with those that you want to change.
---@field hasPointer boolean Read-only. Whether the pointer is on a control or a panel, or in a press that began on one.
---@field hasKeys boolean Read-only. Whether a control has the focus, and so responds to keys and gamepads.
---@field isTyping boolean Read-only. Whether a text field has the focus.
UI = {}

---The colours, sizes and sounds of the widgets. Lengths are clamped to be 0 or more.
---@class Theme
---@field font? string The path of a TrueType or OpenType file. Default: the built-in font.
---@field size? number The height of text, which also sets the size of controls. Unit: screen units. Default: `24`.
---@field radius? number The radius of the corners of controls. Unit: screen units. Default: `14`.
---@field spacing? number The gap between the widgets of a group. Unit: screen units. Default: `14`.
---@field padding? number The space inside a panel's edge. Unit: screen units. Default: `32`.
---@field margin? number The space between an anchored widget and the screen's edge. Unit: screen units. Default: `24`.
---@field text? Color Text. A control on which it would be illegible uses black or white. Default: `"#f4f6fc"`.
---@field accent? Color The focus ring, the caret, and what is on or filled. Default: `"#ffb84d"`.
---@field control? Color The fill of controls. Default: `"#3b4566"`.
---@field panel? Color The fill of panels. Default: `"#1e2438"`.
---@field shadow? Color Shadows, and the shade behind a modal panel. Default: `"#05071080"`.
---@field clickSound? string The path of a sound for a button or a toggle. Default: `nil`.
---@field focusSound? string The path of a sound for when a key moves the focus or a slider. Default: `nil`.

---A corner, the middle of an edge, or the centre.
---@alias Anchor "topLeft"|"top"|"topRight"|"left"|"center"|"right"|"bottomLeft"|"bottom"|"bottomRight"

---Either of these takes a widget or a group out of the layout around it.
---@class Placement
---The part of the screen to put it in. With a `position`, the part of it that goes there. Default: `"center"`.
---@field anchor? Anchor
---@field position? vec2 A point on the `drawUI` screen. Unit: screen units. Default: `nil`. Range: -1e9 to 1e9.

---Options for a button, a slider, a toggle or a text field.
---@class ControlOptions: Placement
---@field width? number Its width. Unit: screen units. Default: that of its column, or a share of its row.
---@field height? number Its height. Unit: screen units. Default: 2.25 times its `size`.
---@field size? number The height of its text. Unit: screen units. Default: the theme's.
---@field color? Color A button's fill, or another control's accent. Default: the theme's.
---@field text? string What to show in place of the label, which still identifies it. Default: the label.
---What identifies it from tick to tick, for a list whose entries come and go. Default: the label.
---@field id? string|number
---@field disabled? boolean Whether it is dimmed and ignores the player. Default: `false`.
---@field focus? boolean Whether it takes the focus when its menu appears. Default: true for the first control.
---Whether keys and gamepads can reach it. Default: as its group, and otherwise true unless it is anchored to a corner.
---@field focusable? boolean

---Options for `UI.button`.
---@class ButtonOptions: ControlOptions
---Draws on the button, with the origin at its centre. Default: `nil`.
---@field draw? fun(g: Graphics, width: number, height: number)

---Options for `UI.slider`.
---@class SliderOptions: ControlOptions
---The distance between values, which is more than 0.
---Default: none for the pointer, and a twentieth of the range for keys.
---@field step? number

---Options for `UI.textField`.
---@class TextFieldOptions: ControlOptions
---@field placeholder? string What to show, dimmed, while it is empty. Default: `nil`.
---@field maxLength? integer The most characters that the player can enter. Default: `256`. Range: 0 to 1e4.

---Options for `UI.label`.
---@class LabelOptions: Placement
---@field width? number The width at which the text wraps. Unit: screen units. Default: that of the text.
---@field height? number Its height. Unit: screen units. Default: that of the text.
---@field size? number The height of a line. Unit: screen units. Default: the theme's.
---@field color? Color The colour of the text. Default: the theme's.
---@field align? "left"|"center"|"right" Where it is in its column, and its lines are in it. Default: as its column.

---Options for `UI.row` and `UI.column`.
---@class GroupOptions: Placement
---@field width? number Its width. Unit: screen units. Default: what its widgets need.
---@field height? number Its height. Unit: screen units. Default: what its widgets need.
---@field align? "left"|"center"|"right" Where widgets go that do not fill its width. Default: `"center"`.
---@field spacing? number The gap between its widgets. Unit: screen units. Default: the theme's.
---The space inside its edge. Unit: screen units. Default: the theme's for a panel, and otherwise 0.
---@field padding? number
---@field disabled? boolean Whether all of its controls are disabled. Default: `false`.
---Whether keys and gamepads can reach its controls.
---Default: as its group, and otherwise true unless it is anchored to a corner.
---@field focusable? boolean

---Options for `UI.panel`.
---@class PanelOptions: GroupOptions
---@field color? Color Its fill. Default: the theme's.
---Whether it goes in front of all other widgets, shades the screen and takes all input from them. Default: `false`.
---@field modal? boolean

---Shows a button.
---@param label string|number
---@param options ButtonOptions?
---@return boolean chosen Whether the player has chosen it in this tick.
function UI.button(label, options) end

---Shows a slider. Pass its result back to it in the next tick.
---@param label string|number
---@param value number
---@param min number? Default: `0`.
---@param max number? It cannot be less than `min`. Default: `1`.
---@param options SliderOptions?
---@return number value
---@return boolean changed Whether the player has moved it in this tick.
function UI.slider(label, value, min, max, options) end

---Shows a switch. Pass its result back to it in the next tick.
---@param label string|number
---@param value boolean? Nil counts as false.
---@param options ControlOptions?
---@return boolean value
---@return boolean changed Whether the player has switched it in this tick.
function UI.toggle(label, value, options) end

---Shows a line of text that the player can edit. Pass its result back to it in the next tick.
---@param label string|number
---@param text string? Nil counts as empty.
---@param options TextFieldOptions?
---@return string text
---@return boolean submitted Whether the player has pressed Enter, or A on a gamepad, in it in this tick.
function UI.textField(label, text, options) end

---Shows a text.
---@param text string|number
---@param options LabelOptions?
function UI.label(text, options) end

---Reserves a cell that you draw yourself.
---@param width number Unit: screen units.
---@param height number Unit: screen units.
---@param draw fun(g: Graphics, width: number, height: number) Its origin is the centre of the cell.
---@param options Placement?
function UI.custom(width, height, draw, options) end

---Leaves a gap in a row or a column, as well as the usual spacing.
---@param length number? Without it, a gap in a row takes a share of the spare width. Unit: screen units.
function UI.space(length) end

---Puts the widgets that a function declares in a column, on a background.
---@param options PanelOptions?
---@param body fun()
---@overload fun(body: fun())
function UI.panel(options, body) end

---Puts the widgets that a function declares side by side.
---@param options GroupOptions?
---@param body fun()
---@overload fun(body: fun())
function UI.row(options, body) end

---Puts the widgets that a function declares one above another.
---@param options GroupOptions?
---@param body fun()
---@overload fun(body: fun())
function UI.column(options, body) end
