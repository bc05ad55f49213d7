// The settings, which all tabs share.

const KEY = "hexfield settings";

export const storeSettings = (text) => localStorage.setItem(KEY, text);

export function loadSettings() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    // The user hears of refused storage when something is to be kept.
    return null;
  }
}
