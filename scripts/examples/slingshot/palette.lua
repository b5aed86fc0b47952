-- The colours that more than one file uses. The player's things are warm, and the glooms' are cold.
return {
  ink = "#1c1238",
  cream = "#fff3dc",
  lilac = "#c9b6ee",
  gold = "#ffd166",
  flame = "#ff8a3d",
  rose = "#f2507b",
  frost = "#8ff0ff",
}
