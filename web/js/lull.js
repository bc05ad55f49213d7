// Finds a moment when the page's only thread can be busy without anyone noticing.

/** In milliseconds. */
const QUIET = 400;
const LONGEST_WAIT = 10_000;
let lastInput = 0;
let finish = () => {};

/** Resolves once the last frame is on screen. A hidden page paints nothing, and is not kept waiting. */
export const painted = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, QUIET);
  });

export function lull() {
  const started = performance.now();
  return new Promise((resolve) => {
    finish = resolve;
    const check = () => {
      const now = performance.now();
      if (now - Math.max(lastInput, started) >= QUIET || now - started >= LONGEST_WAIT) resolve();
      else setTimeout(check, QUIET / 4);
    };
    if (document.hidden) resolve();
    else check();
  });
}

for (const kind of ["pointerdown", "pointermove", "wheel", "keydown"]) {
  addEventListener(kind, () => (lastInput = performance.now()), { passive: true });
}
for (const kind of ["beforeunload", "pagehide", "visibilitychange"]) {
  addEventListener(kind, () => finish());
}
