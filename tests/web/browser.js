// Serves the built page on loopback, and opens it in Chromium, or in the Firefox that FIREFOX names.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

export const inFirefox = Boolean(process.env.FIREFOX);

const build = new URL("../../build/web/", import.meta.url);
// Some hosts do not know WebAssembly's media type. One browser is served without it.
const types = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": inFirefox ? "application/octet-stream" : "application/wasm",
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

// The channel drives a stock Firefox through WebDriver BiDi, and turns its updates off.
// From 1.66 at the latest, playwright-core sends a command that Firefox 153 lacks.
const browser = await (inFirefox
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX,
      firefoxUserPrefs: {
        "network.dns.disabled": true,
        "network.captive-portal-service.enabled": false,
        "datareporting.policy.dataSubmissionEnabled": false,
        "datareporting.healthreport.uploadEnabled": false,
        "datareporting.usage.uploadEnabled": false,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        "dom.push.connection.enabled": false,
        "ui.prefersReducedMotion": 1,
      },
    })
  : chromium.launch({
      executablePath: process.env.CHROMIUM,
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
      ],
    }));
after(async () => {
  await browser.close();
  server.close();
});

// Before a screenshot, Firefox's driver adds the style `body {}`, which the page's policy refuses by its hash.
const driversStyle = `sha256-${createHash("sha256").update("body {}").digest("base64")}`;

export const phone = { viewport: { width: 390, height: 800 }, hasTouch: true };

export function addressOf(state) {
  return `${origin}/site/index.html#${new URLSearchParams(state)}`;
}

/** A test on the page at `state`. It also fails on any error, dialog or outside request. */
export function pageTest(name, state, body, options = {}) {
  test(name, async (t) => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      reducedMotion: "reduce",
      ...options,
    });
    const faults = [];
    const page = await context.newPage();
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120) * 1000);
    page.on("request", (request) => {
      if (!/^data:/.test(request.url()) && new URL(request.url()).origin !== origin)
        faults.push(`request to ${request.url()}`);
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("dialog", (dialog) => (faults.push("a dialog"), dialog.dismiss()));
    try {
      await page.goto(addressOf(state));
      await body(page, t);
      const own = faults.filter((fault) => !fault.includes(driversStyle));
      assert.deepEqual(own, []);
    } finally {
      await context.close();
    }
  });
}

export function waitForText(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

/** Waits until every card of Explore has its answer. */
export function answered(page) {
  return page.waitForFunction(() =>
    [...document.querySelectorAll('[id^="card-"]')].every(
      (card) => card.getAttribute("aria-busy") === "false",
    ),
  );
}

/** Saves a picture of a page or an element. */
export function photograph(subject, name, options = {}) {
  const file = new URL(`screenshots/${inFirefox ? "firefox" : "chromium"}/${name}.png`, build);
  return subject.screenshot({ path: fileURLToPath(file), ...options });
}

/** Checks that the page fits its window and passes axe's rules of accessibility, and saves its picture. */
export async function inspect(page, name) {
  await photograph(page, name, { fullPage: true });
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}
