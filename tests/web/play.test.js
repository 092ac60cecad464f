import assert from "node:assert/strict";

import { starts } from "../../web/site/js/play/starts.js";
import { addressOf, inFirefox, inspect, pageTest, phone, photograph, waitForText } from "./browser.js";

const kayles = { view: "play", game: "kayles", positions: "11 7" };

// Firefox's driver has no touch screen.
const tap = inFirefox ? "click" : "tap";

/** Waits until at least `moves` moves are made, and the engine has nothing more to do. */
async function settled(page, moves = 0) {
  await page.waitForFunction(
    (least) =>
      document.querySelectorAll("#play-log li").length >= least &&
      /Your move|wins?[.!]|draw/.test(document.getElementById("play-status").textContent),
    moves,
  );
}

function log(page) {
  return page.locator("#play-log code").allTextContents();
}

function cell(page, name, place = 0) {
  return page.locator(".place").nth(place).locator(`[aria-label^="${name}, "]`);
}

async function open(page, state) {
  await page.goto(addressOf({ view: "play", ...state }));
  await page.waitForFunction((game) => document.getElementById("play-game").value === game, state.game);
  await settled(page);
}

/** Asks for a hint, and picks the cells that it names, or the move that it rings in a list. */
async function followHint(page) {
  const made = (await log(page)).length;
  await page.locator("#play-hint").dispatchEvent("click");
  await waitForText(page, "#play-answer", "A winning move");
  await page.evaluate(() => {
    const names = /Pick (.*)\./
      .exec(document.getElementById("play-answer").textContent)?.[1]
      .split(", then ");
    for (const name of names ?? [""])
      document.querySelector(name ? `.hinted[aria-label^="${name}, "]` : ".hinted").click();
  });
  await settled(page, made + 1);
}

pageTest(
  "each game that has a button is won by following the hints",
  kayles,
  async (page, t) => {
    for (const { title, game } of starts)
      await t.test(title, async () => {
        await page.getByRole("button", { name: title, exact: true }).click();
        await settled(page);
        assert.equal(await page.inputValue("#play-game"), game);
        await followHint(page);
        await photograph(page.locator("#play section").nth(1), title);
        while ((await page.textContent("#play-status")).includes("Your move")) await followHint(page);
        assert.match(await page.textContent("#play-status"), /You win!/);
      });
  },
  phone,
);

pageTest("a pick that leads to no move says why, and is dropped", kayles, async (page) => {
  for (const [game, positions, names, reason] of [
    ["kayles", "11", ["cell 1", "cell 3"], "From cell 1 to cell 3 would take 3. A move here takes 1 or 2."],
    ["cram", "3x4", ["cell 1,1", "cell 2,2"], "Cell 1,1 and cell 2,2 do not share a side"],
    ["subtract:2,5", "9", ["cell 7"], "That would take 3. A move here takes 2 or 5."],
    ["silver-dollar", "2,5", ["cell 5", "cell 1"], "A pawn cannot pass another."],
    ["welter", "0,5", ["cell 5", "cell 0"], "Cell 0 already has a pawn."],
    ["wythoff", "3,5", ["cell 0,0"], "The queen cannot reach cell 0,0"],
    ["chomp", "2x3", ["cell 1,1"], "The poisoned cell is never eaten."],
    ["crosses", "..X....", ["cell 3"], "Cell 3 already has a cross."],
    ["splitting", "0,1,0", ["bottle 1", "bottle 0"], "The new beans go to bottles after bottle 1."],
    ["staircase", "1,1", ["step 0, height 1"], "A token on the ground moves no further."],
  ]) {
    await open(page, { game, positions });
    for (const name of names) await cell(page, name).click();
    assert.ok((await page.textContent("#play-pick")).includes(reason), await page.textContent("#play-pick"));
    assert.equal(await page.locator('.cell[aria-pressed="true"]').count(), 0);
  }
  await open(page, kayles);
  for (const name of ["cell 1", "cell 3", "cell 2"]) await cell(page, name).click();
  await waitForText(page, "#play-pick", "You picked cell 2");
  await cell(page, "cell 3", 1).click();
  await waitForText(page, "#play-pick", "A move stays within one part");
  assert.deepEqual(await log(page), []);
});

pageTest("every game shows its rules", kayles, async (page) => {
  for (const [state, rules] of [
    [{ game: "crosses", positions: "7" }, /any three side by side wins\.$/],
    [{ game: "stripes:2,3,5", positions: "9" }, /Take 2, 3 or 5 side by side from one row/],
    [{ game: "wythoff", positions: "3,5", misere: 1 }, /same amount from both.*last move loses/],
    [{ game: "chomp", positions: "2x3" }, /all below it and to its right.*never eaten/],
    [
      { game: "0.137", positions: "9" },
      /Take 1 from one heap, and leave in its place nothing. Or take 2 from/,
    ],
    [{ game: "grundy", positions: "8 + moore:2 1,1" }, /2 heaps of different sizes.*moore:2: .*Here K is 2/],
    [{ game: "n -> n/K if n", positions: "9", set: "K = 2" }, /with K=2:n -> n\/K if n/],
  ]) {
    await open(page, state);
    assert.match(await page.textContent("#play-rules"), rules);
  }
});

pageTest(
  "at 390 px a strip stays a strip, with numbered cells and named parts",
  { view: "play", game: "crosses", positions: "30" },
  async (page) => {
    const tops = () =>
      page.locator(".cell").evaluateAll((cells) => cells.map((one) => one.getBoundingClientRect().top));
    await settled(page);
    assert.equal(new Set(await tops()).size, 1);
    await open(page, { game: "kayles", positions: "20", moves: "@0:2,3" });
    assert.equal(new Set(await tops()).size, 1);
    const number = await cell(page, "cell 20").evaluate((one) => [
      one.dataset.number,
      getComputedStyle(one, "::after").content,
    ]);
    assert.match(number.join(), /^20,("20"|attr)/);
    await waitForText(page, "figcaption", "part 0 kayles 2");
    await waitForText(page, ".brace", "part 1");
    await page.click("#play-why");
    await page.locator("#play-answer .aligned").first().waitFor();
    await inspect(page, "strip-phone");
  },
  phone,
);

pageTest(
  "a hint's rings stay until the move is made",
  { view: "play", game: "cram", positions: "3x4" },
  async (page) => {
    await settled(page);
    assert.equal((await page.locator(".coordinate").allTextContents()).join(""), "1234123");
    await page.click("#play-hint");
    await page.locator(".hinted").first().click();
    await waitForText(page, "#play-pick", "You picked");
    assert.equal(await page.locator(".hinted").count(), 2);
  },
);

pageTest(
  "Undo and Back bring back a game that was put aside",
  { ...kayles, moves: "@0:0,0" },
  async (page) => {
    await settled(page, 2);
    const moves = await log(page);
    for (const [leave, comeBack] of [
      ["#play-misere", () => page.click("#play-undo")],
      ["#play-presets button:has-text('Chomp')", () => page.evaluate(() => history.back())],
      ["#play-restart", () => page.click("#play-undo")],
    ]) {
      await page.click(leave);
      await page.locator("#play-aside").waitFor();
      await comeBack();
      await settled(page, 2);
      assert.deepEqual(await log(page), moves);
      assert.equal(await page.isChecked("#play-misere"), false);
    }
  },
);

pageTest(
  "a game that is not drawn lists all its moves",
  { view: "play", game: "nim", positions: "250 + node-kayles path:3" },
  async (page) => {
    await waitForText(page, "#tabletop", "These are 100 of its 250 moves");
    await page.getByRole("button", { name: "Show more" }).click();
    await waitForText(page, "#tabletop button", "250 -> 249");
    assert.equal(await page.locator("[data-move]").count(), 253);
    await page.click("#play-hint");
    await waitForText(page, ".hinted", /^250 -> 2$/);
    await page.getByRole("button", { name: "vertex 1" }).focus();
    await page.keyboard.press("Enter");
    await settled(page, 2);
    assert.deepEqual(await log(page), ["vertex 1", "250 -> nothing"]);
  },
);

pageTest(
  "an explanation says what a value is, and shows the xor and the replies",
  { view: "play", game: "nim", positions: "3 5 7" },
  async (page) => {
    await settled(page);
    await page.click("#play-why");
    await waitForText(page, "#play-answer", /value is the least of.*counted from 0/);
    const tables = await page.locator("#play-answer .aligned").allTextContents();
    assert.ok(
      tables.some((table) => /^nim 5 +5 = 101\nnim 7 +7 = 111\nxor +1 = 001$/m.test(table)),
      tables.join("\n"),
    );
    for (const state of [
      { game: "kayles", positions: "11 7", misere: 1 },
      { game: "crosses", positions: "9" },
    ]) {
      await open(page, state);
      await page.click("#play-why");
      await waitForText(page, "#play-answer .aligned", /reply|to value 0/);
      assert.doesNotMatch(await page.textContent("#play-answer"), /too long to show|0\.007|plays like/);
    }
  },
);

pageTest(
  "on Cram 8x8 the mirror that Explain names is played",
  { view: "play", game: "cram", positions: "8x8" },
  async (page) => {
    await settled(page);
    await page.click("#play-why");
    await waitForText(page, "#play-answer", "mirroring");
    for (const name of ["cell 1,1", "cell 1,2"]) await cell(page, name).click();
    await settled(page, 2);
    assert.equal((await log(page))[1], "cells 8,7 and 8,8");
  },
);

pageTest("clicks, why, undo and the address", kayles, async (page) => {
  await settled(page);
  const pins = page.locator(".place").first().locator(".cell");
  await pins.nth(8).click();
  await pins.nth(7).click();
  await settled(page, 2);
  const moves = await log(page);
  assert.equal(moves[0], "11 -> 2 + 7");
  await page.getByRole("button", { name: "Why does move 2" }).click();
  await waitForText(page, "#play-answer", /wins[^]*xor/);
  await inspect(page, "play");

  await page.reload();
  await settled(page, 2);
  assert.deepEqual(await log(page), moves);
  assert.equal(await pins.nth(8).getAttribute("aria-label"), "cell 9, empty");
  await page.click("#play-undo");
  await page.locator("#play-log li").first().waitFor({ state: "detached" });
  assert.equal(await page.locator(".cell.token").count(), 18);
});

pageTest("the keyboard alone", { view: "play", game: "cram", positions: "3x4" }, async (page) => {
  await settled(page);
  await page.focus("#play-second");
  for (const key of ["Tab", "Enter", "Escape", "ArrowRight", "Enter", "ArrowDown", "Space"])
    await page.keyboard.press(key);
  await settled(page, 2);
  assert.equal((await log(page))[0], "cells 1,2 and 2,2");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "cell 2,2, taken");
});

pageTest(
  "a rule is played by typing",
  { view: "play", game: "n -> n-1; n-3; n/2 if n > 99", positions: "9", second: 1 },
  async (page) => {
    await settled(page, 1);
    await page.fill("#play-move", "<b>4</b>");
    await page.keyboard.press("Enter");
    await waitForText(page, "#play-move-error", "'<b>4</b>' is not a move here");
    await page.fill("#play-move", "5");
    await page.keyboard.press("Enter");
    await settled(page, 3);
    await page.locator("[data-move]").first().click();
    await settled(page, 5);
  },
);

pageTest("bad addresses are errors in place", { ...kayles, moves: "@0:3,9" }, async (page) => {
  await waitForText(page, "#play-error", "is not a move here");
  await page.click("#play-restart");
  await settled(page);
  await page.goto(addressOf({ view: "play", game: "crosses", positions: "7", misere: 1 }));
  await waitForText(page, "#play-error", "0.007");
});

pageTest(
  "a long search can be cancelled",
  { view: "play", game: "cram", positions: "9x11" },
  async (page) => {
    await page.locator("#play-activity button").click();
    await waitForText(page, "#play-status", "Cancelled");
    await page.getByRole("button", { name: "Chomp" }).click();
    await settled(page);
  },
);

pageTest(
  "taps on a phone, in misère play",
  { view: "play", game: "cram", positions: "4x5", misere: 1 },
  async (page) => {
    await settled(page);
    await page.locator(".cell").nth(6)[tap]();
    await page.locator(".cell").nth(7)[tap]();
    await settled(page, 2);
    await inspect(page, "play-phone");
    await page.getByRole("link", { name: "Explore" })[tap]();
    await page.getByRole("link", { name: "Play", exact: true })[tap]();
    await settled(page, 2);
  },
  { ...phone, reducedMotion: "no-preference" },
);
