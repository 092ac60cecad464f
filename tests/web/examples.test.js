import assert from "node:assert/strict";

import { answered, inFirefox, pageTest } from "./browser.js";

pageTest(
  "every example is answered by every card, with its own settings",
  { game: "nim" },
  async (page, t) => {
    await page.locator('optgroup[label="Named games"]').waitFor({ state: "attached" });
    const titles = await page.locator("#explore-preset optgroup option").allTextContents();
    assert.ok(titles.length > 50);
    // The time goes to the engine, which is the same in both browsers. So the second takes a part.
    for (const title of titles.filter((_, at) => !inFirefox || at % 6 === 0))
      await t.test(title, async () => {
        await page.selectOption("#explore-preset", title);
        await answered(page);
        assert.deepEqual(await page.locator("#explore :is(.error, .limit)").allTextContents(), []);
        assert.match(await page.textContent("#card-solve"), /player wins|draw/);
      });
  },
);
