// The link is the part of the address after "#", which no server sees or limits.

import { wake } from "./program.js";

/** Browsers refuse to change the address more often than this, in milliseconds. */
const PAUSE = 350;
/** The link to the open map. */
let shown = "";
let arrived = location.hash.slice(1);
let pause;

export const currentLink = () => shown;
export const arrive = (link) => (arrived = link);

const address = () => location.href.split("#")[0] + (shown && `#${shown}`);

function updateAddress() {
  if (pause || arrived || location.href === address()) return;
  history.replaceState(null, "", address());
  pause = setTimeout(() => {
    pause = undefined;
    updateAddress();
  }, PAUSE);
}

export function showLink(link) {
  shown = link;
  updateAddress();
}

export function takeLink() {
  if (!arrived) return undefined;
  const parts = [...new URLSearchParams(arrived)].map((pair) => pair.join("=").replaceAll("\n", " "));
  arrived = "";
  // The address goes back to the open map's, until another map has replaced it.
  setTimeout(updateAddress);
  return parts.join("\n");
}

export const copyLink = async () => navigator.clipboard.writeText(address());

addEventListener("hashchange", ({ newURL }) => {
  const link = new URL(newURL).hash.slice(1);
  if (link !== shown) arrive(link);
  wake();
});
