local Menu = System {}

function Menu:drawUI()
  UI.panel(function()
    UI.label("Options", { size = 56 })
    UI.textField("Name", "Ada")
    UI.slider("Volume", 0.7, 0, 1)
    UI.toggle("Hints", true)
    UI.toggle("Full screen", false)
    UI.row(function()
      UI.button("Done", { color = UI.theme.accent })
      UI.button("Reset", { disabled = true })
    end)
  end)
  UI.button("Pause", { anchor = "topRight" })
end

return require "stage"({}, Menu {})
