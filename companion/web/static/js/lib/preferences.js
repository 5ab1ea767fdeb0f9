const KEY = "preferences";

/** @typedef {{sounds: boolean, announcer: boolean, felt: string}} Preferences What this one screen remembers. */

/** @returns {Preferences} */
export function loadPreferences() {
  const defaults = { sounds: false, announcer: false, felt: "green" };
  try {
    return { ...defaults, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    // A browser may withhold its storage.
    return defaults;
  }
}

/** @param {Preferences} preferences */
export function savePreferences(preferences) {
  localStorage.setItem(KEY, JSON.stringify(preferences));
}
