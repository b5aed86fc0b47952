// Input that does something in every example that takes any.

// `area` is where the game is on the page.
async function playBriefly(tab, area) {
  const { keyboard, mouse } = tab.page;
  const moveTo = (x, y) => mouse.move(area.x + x * area.width, area.y + y * area.height);
  await moveTo(0.5, 0.745); // The slingshot's "Play" is here.
  await mouse.down();
  await keyboard.down("d");
  await tab.frames(2);
  await mouse.up();
  await keyboard.down("w");
  await moveTo(0.3, 0.4);
  await mouse.down();
  await tab.frames(2);
  await moveTo(0.6, 0.3);
  await keyboard.press("Space");
  await tab.frames(2);
  await Promise.all([mouse.up(), keyboard.up("d"), keyboard.up("w")]);
}

module.exports = { playBriefly };
