import assert from "node:assert/strict";

import { answered, inspect, pageTest, phone, waitForText } from "./browser.js";

const take134 = { game: "n -> n-1; n-3; n-4", positions: "7" };
const divisors = { game: "n -> n-d for d in divisors(n) if d < n", to: "500" };

async function firstValues(page, count) {
  return (await page.locator("#card-table td").allTextContents()).slice(0, count).join(" ");
}

pageTest("the page opens on a rule with its table, plot, pattern and program", {}, async (page) => {
  await answered(page);
  assert.equal(await firstValues(page, 8), "0 1 0 1 2 3 2 0");
  assert.ok(
    await page.locator("#card-plot img").evaluate((image) => image.decode().then(() => image.naturalWidth)),
  );
  assert.match(await page.textContent("#card-guess"), /Value proven[^]*Losing if proven/);
  assert.match(await page.textContent("#card-emit"), /By a period, proven/);
  await inspect(page, "explore");
});

pageTest(
  "with Misère ticked, every card answers for misère play",
  { ...take134, misere: "0", claim: "n % 7 in {1, 3}", claims: "losing_if", input: "n", sample_in: "7" },
  async (page) => {
    await answered(page);
    await waitForText(page, "#card-solve", "The second player wins");
    await waitForText(page, "#card-prove", "It fails at 0");
    await waitForText(page, "#card-emit .listing", /^Second/);
    await page.check("#explore-misere");
    await answered(page);
    await waitForText(page, "#card-solve", "The first player wins");
    assert.equal(await firstValues(page, 8), "1 0 1 0 2 3 2 1");
    await waitForText(page, "#card-guess", "n % 7 in {1, 3}");
    await waitForText(page, "#card-prove", "It holds at every position");
    await waitForText(page, "#card-emit .listing", /^First/);
    await waitForText(page, "#card-emit .listing", /mis[eè]re[^]*int main/i);
    assert.deepEqual(new Set(await page.locator("h2 .scope").allTextContents()), new Set(["misère"]));
  },
);

pageTest(
  "Undo, Back and the address bring a typed rule back after an example",
  { game: "nim" },
  async (page) => {
    const typed = "n -> n-2; n-K";
    const isBack = async () => {
      await page.waitForFunction((text) => document.getElementById("explore-game").value === text, typed);
      await answered(page);
      assert.equal(await page.inputValue("#explore-set"), "K=7");
      assert.equal(await firstValues(page, 9), "0 0 1 1 0 0 1 1 2");
    };
    await page.fill("#explore-set", "K=7");
    await page.fill("#explore-game", typed);
    for (const goBack of [() => page.click("#explore-undo"), () => page.evaluate(() => history.back())]) {
      await page.selectOption("#explore-preset", "Take 1, 3 or 4");
      await waitForText(page, "#card-guess", "n % 7");
      await goBack();
      await isBack();
    }
    await page.reload();
    await isBack();
  },
);

pageTest("an answer to an earlier question cannot be used", take134, async (page) => {
  await answered(page);
  await page.fill("#explore-game", "n -> n-");
  await waitForText(page, "#explore-error", "expected");
  const canBeUsed = await page.locator("#card-emit button").evaluate((copy) => {
    copy.focus();
    copy.scrollIntoView({ block: "center" });
    const { x, y, width, height } = copy.getBoundingClientRect();
    return [document.activeElement, document.elementFromPoint(x + width / 2, y + height / 2)].includes(copy);
  });
  assert.equal(canBeUsed, false);
});

pageTest(
  "long work holds up no other card, and stays cancelled",
  { game: "0.007", to: "1e8", max: "100" },
  async (page) => {
    await waitForText(page, "#activity-plot", /Plotting: [\d,]+ heaps/);
    await waitForText(page, "#card-emit", "int main");
    await page.locator("#activity-plot button").click();
    await page.setViewportSize({ width: 900, height: 900 });
    await page.fill("#explore-positions", "5");
    await waitForText(page, "#card-solve", "The first player wins");
    assert.equal(await page.getAttribute("#card-plot", "aria-busy"), "false");
    await waitForText(page, "#card-plot", "Cancelled");
    await page.fill("#explore-to", "2000");
    await page.locator("#card-plot img").waitFor();
  },
);

pageTest("errors speak of the page's own fields", { game: "n -> n-1; n-K" }, async (page) => {
  await waitForText(page, "#explore-error", "K=VALUE in “Constants”");
  assert.equal(await page.getAttribute("#explore-game", "aria-invalid"), "true");
  for (const [game, positions, selector, advice] of [
    ["", "", "#explore-error", "the game is empty"],
    ["kayels", "", "#explore-error", "“Examples” lists them"],
    ["n -> n/2", "3", "#card-solve", "“Allow repeats”"],
    ["node-kayles", "complete:60000", "#card-solve .limit", "60000 vertices"],
  ]) {
    await page.fill("#explore-positions", positions);
    await page.fill("#explore-game", game);
    await waitForText(page, selector, advice);
    assert.doesNotMatch(await page.textContent(selector), /--[a-z]|grundy /);
  }
});

pageTest(
  "constants and positions may be typed with spaces and brackets",
  {
    game: "(a, b) -> (a-s, b) for s in S; (a, b-K)",
    set: "K = 3, S = 1, 2",
    positions: "(3, 5) (4,0) 1, 3",
    to: "3",
  },
  async (page) => {
    // The values are (a % 3) xor (b / 3 % 2): 1, 1 and 0.
    await waitForText(page, "#card-solve", "The value is 0");
    await page.fill("#explore-game", "kayles");
    await waitForText(page, "#explore-error", "no parameter 'K'");
  },
);

pageTest(
  "the place of an error is marked where the rule wraps",
  { game: "n -> n-k for k in 1..n if k % 2 == 1 and k < n / 3 + Q" },
  async (page) => {
    await waitForText(page, "#explore-error mark", "Q");
    const { x, width } = await page.locator("#explore-error mark").boundingBox();
    assert.ok(x > 0 && x + width < 390);
    assert.doesNotMatch(await page.textContent("#explore-error"), /\^/);
  },
  phone,
);

pageTest(
  "what is cut says so and has more, and a move names its part",
  { game: "nim", positions: "1 1 1 1 1 1 1 1 1", to: "500" },
  async (page) => {
    await waitForText(page, "#card-solve", /Winning moves: 9.*In part 5:.*These are the first 6/);
    await page.locator("#card-solve button").click();
    await waitForText(page, "#card-solve", "In part 8:");
    await waitForText(page, "#card-table", "The table stops at 119, of 500");
    await page.locator("#card-table button").click();
    await waitForText(page, "#card-table td", "500");
    assert.doesNotMatch(await page.textContent("#card-table"), /stops/);
  },
);

pageTest(
  "a formula's functions are explained",
  { game: "n -> n-k for k in 1..n/2", max: "20" },
  async (page) => {
    await waitForText(page, "#card-guess .glossary", /n without its factors 2|that same formula/);
    await page.click("#explore-glossary summary");
    await waitForText(page, "#explore-glossary", /beatty\(n, a, b, c\).*golden ratio/);
  },
);

pageTest(
  "a claim is proven, refuted, or only checked",
  { ...divisors, claim: "ctz(n)", max: "100", skip: 1 },
  async (page) => {
    await waitForText(page, "#card-prove", /It holds to 500 conjectured.*no proof was found/);
    await page.fill("#explore-game", "n -> n-1; n-2; n-3 if n % 10 == 0 and n > 1e16");
    await page.fill("#explore-claim", "n % 3");
    await waitForText(
      page,
      "#card-prove",
      /It fails at 10000000000000010.*its value is 3, but the claim gives 2/,
    );
    await page.fill("#explore-game", "n -> n-1; n-2");
    await waitForText(page, "#card-prove", "It holds at every position");
    await page.fill("#explore-game", "n -> n-1; n-2; n-4 if n > 4");
    await page.fill("#explore-claim", "n % 4");
    await waitForText(page, "#card-prove", /It fails at 3 .*A move leavesValue1122/);
  },
);

pageTest(
  "a range makes a family",
  {
    game: "n -> n-k for k in 1..K",
    set: "K = 2..5",
    positions: "5",
    claim: "n % (K + 1)",
    sample_in: "2\n4 1 5\n3 1 5",
    sample_out: "Second\nFirst",
  },
  async (page) => {
    await answered(page);
    await waitForText(page, "#card-guess", "n % (K + 1)");
    await waitForText(page, "#card-prove", "It holds at every position");
    await waitForText(page, "#card-family", /From.*Of 4 games, 4 have/);
    await waitForText(page, "#card-emit", /The sample agrees[^]*int main/);
    assert.equal(await firstValues(page, 5), "0 1 2 0 1");
    await page.fill("#explore-member", "K=4");
    await waitForText(page, "#card-solve", "The second player wins");
    await answered(page);
    assert.equal(await firstValues(page, 6), "0 1 2 3 4 0");
    await waitForText(page, "h2", /Values.*K=4/);
    await inspect(page, "family");
  },
);

pageTest(
  "a contestant's program can be copied only once the sample agrees",
  { game: "n -> n-s for s in S" },
  async (page) => {
    await page.fill("#explore-input", "repeat until k == 0 { k:1..100 S[k] m repeat m { l n[l] } }");
    await page.fill("#explore-max", "1e4");
    await page.fill("#explore-first", "L");
    await page.fill("#explore-second", "W");
    await page.selectOption("#explore-end", "nothing");
    await page.fill("#explore-sample_in", "2 2 5\n3\n2 5 12\n3 2 4 7\n4 2 3 7 12\n0\n");
    await page.fill("#explore-sample_out", "LWW \n");
    await waitForText(page, "#card-emit", "Line 1 of the sample has “LWW”, but the rules give “WLL”");
    assert.equal(await page.locator("#card-emit button").count(), 0);
    await page.fill("#explore-first", "W");
    await page.fill("#explore-second", "L");
    await page.fill("#explore-set", "S=2,5");
    await answered(page);
    await waitForText(page, "#card-emit", "The sample agrees");
    await page.evaluate(() => (navigator.clipboard.writeText = async (text) => (globalThis.copied = text)));
    await page.getByRole("button", { name: "Copy" }).click();
    assert.match(await page.evaluate(() => globalThis.copied), /"W"[^]*"L"|"L"[^]*"W"/);
    await inspect(page, "contest-phone");
    await page.fill("#explore-sample_in", "2 2 5\n3\n2 5");
    await waitForText(page, "#card-emit .error", "the sample:3");
  },
  phone,
);

pageTest(
  "a program rests on a conjecture only if that is allowed",
  { game: "motley", to: "16", max: "1e4" },
  async (page) => {
    await waitForText(page, "#card-guess", /conjectured.*It holds to \d+/);
    await waitForText(page, "#card-emit", /there is a conjecture[^]*Allow a conjecture/);
    await page.check("#explore-conjecture");
    await waitForText(page, "#card-emit", "rests on a conjecture");
  },
);

pageTest("64-bit numbers are exact", { game: "nim", positions: "2^63-1 2" }, async (page) => {
  await waitForText(page, "#card-solve", "The value is 9223372036854775805");
  await waitForText(page, "#card-solve", "9223372036854775807 -> 2");
  await page.fill("#explore-game", "kayles");
  await page.fill("#explore-positions", "1e18 + wythoff 3,5");
  await waitForText(page, "#card-solve", "The value is 1, by");
});

const markup = '<img src="x" onerror="alert(1)"><b id="made">';
pageTest(
  "text from the address stays text",
  {
    game: `n -> n-1 # ${markup}`,
    positions: markup,
    claim: markup,
    first: markup,
    language: markup,
    sample_in: "1 1 1",
    sample_out: `${markup}!`,
  },
  async (page) => {
    await answered(page);
    for (const id of ["solve", "prove", "emit"]) await waitForText(page, `#card-${id}`, "<img");
    await page.fill("#explore-game", markup);
    await waitForText(page, "#explore-error", "<img");
    assert.equal(await page.locator("#made").count(), 0);
  },
);

pageTest(
  "a game of pairs on a dark phone",
  { game: "(a, b) -> (a-k, b) for k in 1..a; (a, b-k) for k in 1..b", to: "31", positions: "7,10" },
  async (page) => {
    await answered(page);
    assert.equal(await page.locator("#card-table td").count(), 144);
    await inspect(page, "explore-phone");
    await page.getByRole("link", { name: "Play this position" }).click();
    await waitForText(page, "#tabletop button", "7,10 -> 7,7");
  },
  { ...phone, colorScheme: "dark" },
);
