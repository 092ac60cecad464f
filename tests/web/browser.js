// Serves the built page on loopback, and opens it in Chromium.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

const build = new URL("../../build/web/", import.meta.url);
const types = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

// The page is served from a subfolder, as it would be from a project's site.
const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, origin);
  const body = await readFile(new URL(`.${pathname}`, build)).catch(() => null);
  response
    .writeHead(body ? 200 : 404, { "content-type": types[extname(pathname)] ?? "text/plain" })
    .end(body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const origin = `http://127.0.0.1:${server.address().port}`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  server.close();
});

export const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function addressOf(state) {
  return `${origin}/site/index.html#${new URLSearchParams(state)}`;
}

/** A test on the page at `state`. It also fails on any error, dialog or outside request. */
export function pageTest(name, state, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      reducedMotion: "reduce",
      ...options,
    });
    const faults = [];
    await context.route(
      (url) => url.origin !== origin,
      (route) => (faults.push(`request to ${route.request().url()}`), route.abort()),
    );
    const page = await context.newPage();
    page.setDefaultTimeout(180_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("dialog", (dialog) => (faults.push("a dialog"), dialog.dismiss()));
    try {
      await page.goto(addressOf(state));
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export function waitForText(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

/** Checks that the page fits its window and passes axe's rules of accessibility, and saves its picture. */
export async function inspect(page, name) {
  await page.screenshot({ path: fileURLToPath(new URL(`screenshots/${name}.png`, build)), fullPage: true });
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}
