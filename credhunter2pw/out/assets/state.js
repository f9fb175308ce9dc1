// What the browser remembers for this site. Loaded before the first paint, so
// that the page never shows one layout and then another.
"use strict";

/**
 * Times of entries are the site's own "first seen" times in Unix seconds, so
 * the reader's clock need not agree with the builder's.
 * @typedef {object} ReadingState
 * @property {Record<string, number>} read by directory: nothing up to this time is new
 * @property {Record<string, number>} visited by directory: what `read` becomes at the next visit
 * @property {number} active when the reader was last here, in milliseconds
 * @property {boolean} headlines whether only headlines are shown
 */

const readingState = (() => {
  const page = document.documentElement;
  // Sites that share an origin share its storage.
  const key = "schwag:" + new URL(page.dataset.root || ".", location.href).pathname;
  /** @type {(() => void)[]} */
  const listeners = [];
  /** @type {ReadingState} */
  let state = { read: {}, visited: {}, active: 0, headlines: false };
  let unsaved = false;

  function load() {
    if (unsaved) return;
    try {
      const stored = JSON.parse(localStorage.getItem(key) ?? "{}");
      state = {
        read: { ...stored.read },
        visited: { ...stored.visited },
        active: Number(stored.active) || 0,
        headlines: stored.headlines === true,
      };
    } catch {
      // Storage is blocked or holds something else: carry on with what is in memory.
    }
  }

  function save() {
    try {
      localStorage.setItem(key, JSON.stringify(state));
      unsaved = false;
    } catch {
      // Storage is blocked or full: the state lasts as long as this page.
      unsaved = true;
    }
  }

  function show() {
    page.classList.toggle("headlines-only", state.headlines);
    for (const listener of listeners) listener();
  }

  function reload() {
    load();
    show();
  }

  page.classList.add("scripted");
  reload();
  addEventListener("storage", (event) => {
    if (event.key === key || event.key === null) reload();
  });
  addEventListener("pageshow", (event) => {
    if (event.persisted) reload();
  });

  return {
    /** @returns {Readonly<ReadingState>} */
    get: () => state,

    /**
     * Changes the state as it is stored now, so that no other tab's change is lost.
     * @param {(state: ReadingState) => void} change
     */
    update(change) {
      load();
      change(state);
      save();
      show();
    },

    /**
     * Calls the listener now, and after each change in this tab or another.
     * @param {() => void} listener
     */
    watch(listener) {
      listeners.push(listener);
      listener();
    },
  };
})();
