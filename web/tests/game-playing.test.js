// The real game, played by mouse and by touch.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { beginCampaign, choose, download, LANE, level, notice, settle, walk, winFirstLevel } from "./harness/plays.js";
import { RealGame } from "./harness/real-game.js";

const PHONE = { width: 390, height: 844, ratio: 2, touch: true };

/** @param {string} path From the top of the checkout. */
const shipped = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

test("from the title to a win by mouse, with no network after the first visit", async (t) => {
  const game = await RealGame.open(t);
  await game.goOffline();
  await game.reload();
  await game.button("Continue");
  assert.equal(game.latest("buttons")?.buttons.Quit, undefined);
  const { score } = await winFirstLevel(game);
  assert.equal(score, 8);
  assert.deepEqual(game.errors, []);
});

test("from the title to a win by touch on a phone, and on by the map", async (t) => {
  const game = await RealGame.open(t, PHONE);
  await beginCampaign(game);
  await game.tap(await game.pixelOf(7, 2));
  await game.waitFor("won");
  await game.press("Map");
  await game.button("List");
  await settle(game);
  await game.tap(await game.pixelOf(5, 11));
  assert.equal(await level(game), "Two clicks");
  assert.deepEqual(game.errors, []);
});

test("a wide level is won by holding, sliding and tapping, and the phone is turned on the way", async (t) => {
  const game = await RealGame.open(t, PHONE);
  await game.drop([shipped("levels/1-meadow/first-steps.level.toml")]);
  await level(game);
  await game.press("Skip");
  await settle(game);
  assert.ok(game.latest("view")?.tile >= 40 * PHONE.ratio);

  await game.touchDown(await game.pixelOf(4, 3));
  await game.touchMove(await game.pixelOf(6, 2));
  await game.waitFor("hovered", ({ tile }) => `${tile}` === "6,2");
  assert.equal(game.latest("entered"), undefined);
  await game.touchUp();
  assert.deepEqual((await game.waitFor("arrived")).tile, [6, 2]);

  await game.press("Whole level");
  await game.waitFor("view", ({ tile }) => tile < 24 * PHONE.ratio);
  await game.tap(await game.pixelOf(11, 1));
  assert.deepEqual((await game.waitFor("arrived")).tile, [11, 1]);

  await game.page.setViewportSize({ width: PHONE.height, height: PHONE.width });
  await game.waitFor("view");
  await settle(game);
  await game.tap(await game.pixelOf(14, 5));
  await game.waitFor("won");
});

test("a level is made in the editor, outlives a reload unsaved, and is saved, downloaded and won", async (t) => {
  const game = await RealGame.open(t);
  await game.press("Editor");
  await game.press("Gem");
  await settle(game);
  await game.click(await game.pixelOf(4, 3));
  await game.page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes("unsaved")));

  await game.reload();
  await game.press("Editor");
  await game.press("Restore them");
  await game.press("Store par");
  await game.press("Save");
  assert.equal((await game.waitFor("saved")).file, "/levels/my-level.level.toml");
  const file = await download(game, "Download");
  assert.equal(file.name, "my-level.level.toml");
  assert.match(file.text, /solution = /);

  await game.reload();
  await game.press("Levels");
  await game.press("My levels");
  await game.press("My level");
  await level(game);
  await walk(game, [4, 3], [12, 5]);
  await game.button("Retry");
});

test("on a phone, a text box is typed in through the page's own", async (t) => {
  const game = await RealGame.open(t, { ...PHONE, ratio: 1 });
  await game.press("Editor");
  await game.press("Save as");
  const box = game.page.getByRole("textbox", { name: "File" });
  await box.fill("déjà vu");
  await box.press("Enter");
  assert.equal((await game.waitFor("saved")).file, "/levels/déjà vu.level.toml");
});

test("files open by dropping and by the button, and a Tiled map finds its tilesets", async (t) => {
  const game = await RealGame.open(t);
  await choose(game, "Open a file", "lane.level.toml", LANE);
  assert.equal(await level(game), "Lane");

  const tiled = ["levels/tiled/footfall.tsx", "levels/tiled/footfall.png", "levels/tiled/example.tmx"].map(shipped);
  await game.drop(tiled.slice(2));
  await notice(game, "footfall.tsx is missing");
  assert.equal(await level(game), "Made in Tiled");
  // The exit and the gems are tiles, so without the tileset there is nothing to hint at.
  assert.ok(!game.latest("buttons")?.buttons.Hint);
  await game.drop(tiled);
  await game.button("Hint");
});

test("moves are copied, and a board is pasted and hinted", async (t) => {
  const game = await RealGame.open(t);
  await game.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await game.drop({ "lane.level.toml": LANE });
  await level(game);
  await walk(game, [2, 0]);
  await game.page.keyboard.press("Control+c");
  await notice(game, "opied");
  assert.equal(await game.page.evaluate(() => navigator.clipboard.readText()), "rr");

  await game.page.evaluate(() => navigator.clipboard.writeText("######\n#@$ .#\n######"));
  await game.page.keyboard.press("Control+v");
  await level(game);
  await game.button("Hint");
  await game.page.keyboard.press("ArrowRight");
  await game.waitFor("arrived");
  await game.page.keyboard.press("ArrowRight");
  assert.equal((await game.waitFor("won")).score, 2);
});
