// The parts of the page that need no browser.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { functions } from "../../web/site/js/explore/glossary.js";
import { splitConstants, splitPositions } from "../../web/site/js/typing.js";

test("the glossary has each function of the engine's table, with its parameters", async () => {
  const source = await readFile(new URL("../../src/rule/functions.cpp", import.meta.url), "utf8");
  const entries = [...source.matchAll(/\.name = "(\w+)",\s*\.parameters = "([^"]*)"/g)];
  assert.equal(entries.length, source.match(/\.name = /g).length);
  for (const [, name, parameters] of entries) assert.ok(functions[`${name}(${parameters})`], name);
});

test("positions are cut at blanks outside brackets and quotes", () => {
  for (const [text, words] of [
    ["", []],
    [" 10  7 + wythoff 3, 5 ", ["10", "7", "+", "wythoff", "3,5"]],
    ["(3, 5) [1,2] (5,) ()", ["(3,5)", "[1,2]", "(5,)", "()"]],
    ["{*0, {*2}} *3", ["{*0, {*2}}", "*3"]],
    ["'a b' c", ["'a b'", "c"]],
    ["1 + dawson's-chess 3 + grundy's-game 4", ["1", "+", "dawson's-chess", "3", "+", "grundy's-game", "4"]],
  ])
    assert.deepEqual(splitPositions(text), words);
});

test("constants are cut before each name", () => {
  for (const [text, constants] of [
    [" ", []],
    ["K=2,L=3", ["K=2", "L=3"]],
    ["K = 3  S = 2, 5 ; R = 1 .. 4", ["K=3", "S=2,5", "R=1..4"]],
    ["K=1 S=5,", ["K=1", "S=5,"]],
    ["S=5, K=1", ["S=5", "K=1"]],
    ["W='a, b=c' K=1", ["W='a, b=c'", "K=1"]],
    ["3", ["3"]],
  ])
    assert.deepEqual(splitConstants(text), constants);
});
