// Prints what a large map costs in the browser beside a small one, each figure the best of a few.

import { User, launch } from "./browser.js";

const [RUNS, FRAMES] = [2, 12];
const browser = await launch();

/** The median milliseconds between frames while a key pans the map. */
async function panning(editor, key) {
  await editor.page.keyboard.down(key);
  const times = await editor.page.evaluate(async (frames) => {
    const [times, probe] = [[], hexfieldProbe];
    await new Promise((done) => (hexfieldProbe = () => times.push(performance.now()) > frames && done()));
    hexfieldProbe = probe;
    return times;
  }, FRAMES);
  await editor.act(() => editor.page.keyboard.up(key));
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  return gaps.sort((a, b) => a - b)[gaps.length >> 1];
}

/** The milliseconds for which an autosave holds the page, from the timer that starts it. */
async function autosaving(editor) {
  await editor.page.evaluate(() => {
    const [timer, { put }] = [setTimeout, IDBObjectStore.prototype];
    let began;
    setTimeout = (call, ...rest) => timer(() => ((began = performance.now()), call()), ...rest);
    IDBObjectStore.prototype.put = function (...parts) {
      const request = put.apply(this, parts);
      globalThis.held = performance.now() - began;
      return request;
    };
  });
  await editor.press("3");
  await editor.clickAt([400, 200]);
  return editor.page.evaluate(() => held);
}

const best = {};
for (let run = 0; run < RUNS; run += 1) {
  for (const size of ["40x30", "1000x1000"]) {
    const user = await User.of(browser, { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1 });
    const editor = await user.open(`generator=dustbowl&seed=42&size=${size}`);
    const note = (name, time) => ((best[size] ??= {})[name] = Math.min(best[size][name] ?? Infinity, Math.round(time)));
    note("first frame, ms", await editor.page.evaluate(() => performance.getEntriesByName("first frame")[0].startTime));
    await editor.press("0");
    note("panning the whole map, ms", await panning(editor, "ArrowRight"));
    await editor.press("0");
    await editor.act(() => editor.page.mouse.move(640, 360));
    await editor.act(() => editor.page.mouse.wheel(0, (100 * Math.log(editor.state.zoom)) / Math.log(1.1)));
    note("panning at 1x, ms", await panning(editor, "ArrowLeft"));
    if (size === "1000x1000") note("autosave, ms", await autosaving(editor));
    await user.context.close();
  }
}
console.table(best);
await browser.close();
