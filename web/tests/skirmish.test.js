// A turn of the game, on a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { PHONE, asUser, launch } from "./browser.js";

const browser = await launch();
after(() => browser.close());

test("a unit moves, the computer answers, and leaving keeps the map", asUser(browser, PHONE, async (user) => {
  const editor = await user.open("generator=blank&size=14x20");
  await editor.click("Play");
  await editor.sees(/^Round 1\b/);

  await editor.click(/^Select /);
  const [, kind, ...cell] = editor.widget(/^Select /).name.match(/^Select (.*) at (\d+),(\d+)$/);
  const [col, row] = cell.map(Number);
  const isFree = ([col, row]) => col >= 0 && col < 14 && row >= 0 && row < 20 && !editor.shows(new RegExp(` at ${col},${row}\\b`));
  const goal = [[col + 1, row], [col - 1, row], [col, row - 1], [col, row + 1]].find(isFree);
  // A finger cannot hover, so the first tap shows the path and the second takes it.
  await editor.clickCell(...goal);
  await editor.clickCell(...goal);
  editor.widget(`Select ${kind} at ${goal}`);

  await editor.click("End Turn");
  await editor.sees(/^Round 2\b/);
  await editor.click("Leave", "Play on");
  assert.equal(editor.state.mode, "Play");
  await editor.click("Leave", "Give up");
  assert.equal(editor.state.mode, "View");
  assert.equal(editor.state.title, "Untitled - Hexfield");
}));
