// Autosaves, in IndexedDB. Each load of the page writes only under a fresh name of its own, so no
// two tabs can overwrite each other, duplicates included. It holds a lock of that name, which the
// browser releases however the tab ends: a record with no lock is abandoned work.

import { arrive, currentLink } from "./link.js";
import { explain, fail } from "./program.js";

const NAME = "hexfield";
/** The milliseconds that a reloaded page is given to let go of its lock. */
const HANDOVER = 1000;
const own = `${NAME} ${crypto.getRandomValues(new Uint32Array(3)).join("-")}`;
/** Where a tab says whose work it has taken. Plain HTTP has no locks, so the owner may be alive. */
const takings = new BroadcastChannel(NAME);
/** The record that this tab has in storage. */
let kept;
/** The abandoned record that is on offer, with its `key`. */
let offered;
let database;

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(NAME);
  request.onupgradeneeded = () => request.result.createObjectStore("work").createIndex("time", "time");
  database = await answer(request);
  database.onclose = () => (database = undefined);
}

/** Makes all of the changes or none. It starts at once, since the page may be closing. */
async function change(make) {
  if (!database) await open();
  const transaction = database.transaction("work", "readwrite");
  make(transaction.objectStore("work"));
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Offers the first record that `suits`, or else the newest, of those that no open tab owns. */
async function findAbandoned(suits = () => false) {
  const held = (await navigator.locks?.query())?.held.map((lock) => lock.name) ?? [];
  const store = database.transaction("work").objectStore("work");
  let found;
  for (const key of (await answer(store.index("time").getAllKeys())).reverse()) {
    if (key === own || held.includes(key)) continue;
    const record = { ...(await answer(store.get(key))), key };
    found ??= record;
    if (suits(record)) return (offered = record);
  }
  return (offered = found);
}

/** Returns whether the work on offer is what this tab or this address was showing. */
async function start() {
  navigator.locks?.request(own, () => new Promise(() => {})).catch(() => {});
  await open();
  const before = sessionStorage.getItem(NAME);
  sessionStorage.setItem(NAME, own);
  if (before) await navigator.locks?.request(before, { signal: AbortSignal.timeout(HANDOVER) }, () => {}).catch(() => {});

  const link = location.hash.slice(1);
  const returned = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const wasHere = (record) => record.key === before && (returned || !link || record.link === link);
  const wasLinked = (record) => Boolean(link) && record.link === link;
  for (const suits of [wasHere, wasLinked]) {
    if ((await findAbandoned(suits)) && suits(offered)) {
      arrive(offered.link);
      return true;
    }
  }
  return false;
}

// The user hears of refused storage when something is to be kept.
const resumes = await start().catch(() => false);
const refresh = () => findAbandoned().catch(() => {});
const complain = (error) => fail(`Autosave failed, so save your work: ${explain(error)}`);

export const resumesWork = () => resumes;
export const abandonedWork = () => offered && { name: String(offered.name ?? ""), bytes: new Uint8Array(offered.bytes) };

export function settleWork(adopted) {
  const { key, ...record } = offered;
  offered = undefined;
  if (adopted) kept = record;
  const settle = (store) => {
    store.delete(key);
    // With no time, a record is left out of the index, and so never offered again.
    store.put(adopted ? record : { ...record, time: undefined }, adopted ? own : `damaged ${key}`);
  };
  change(settle).then(() => takings.postMessage(key), complain).then(refresh);
}

export function keepWork(name, bytes) {
  // The bytes are a view of the program's memory.
  kept = { name, bytes: bytes.slice(), link: currentLink(), time: Date.now() };
  return change((store) => store.put(kept, own));
}

export async function clearWork() {
  if (!kept) return;
  kept = undefined;
  await change((store) => store.delete(own));
}

takings.onmessage = ({ data: key }) => {
  if (key === own && kept) change((store) => store.put(kept, own)).catch(complain);
  if (key === offered?.key) refresh();
};
// Another tab may have closed in the meantime. Before the program has started, the offer stands.
addEventListener("focus", () => performance.getEntriesByName("first frame").length > 0 && refresh());
