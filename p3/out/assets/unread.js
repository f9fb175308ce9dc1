// Marks the entries that arrived since the reader's last visit, and counts them
// in the sidebar.
"use strict";

{
  /** @typedef {[seen: number, count: number, source?: string]} Arrivals */

  const VISIT_GAP = 30 * 60 * 1000;
  // recent.json covers a node's latest hundred entries.
  const MOST_COUNTED = 99;

  const here = document.documentElement.dataset.dir ?? "";
  const entries = all(".entry[data-seen]");
  const markRead = document.getElementById("mark-read");
  /** @type {Record<string, Arrivals[]>} */
  const recent = {};

  /** @param {string} selector */
  function all(selector) {
    return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  }

  /**
   * The time up to which a directory is read, through itself or a folder above it.
   * @param {string} dir
   */
  function readUpTo(dir) {
    const { read } = readingState.get();
    // Nothing is new until a first visit has set a starting point.
    let time = read[""] ?? Infinity;
    for (let end = dir.indexOf("/"); end >= 0; end = dir.indexOf("/", end + 1)) {
      time = Math.max(time, read[dir.slice(0, end + 1)] ?? 0);
    }
    return time;
  }

  /**
   * @param {number} seen
   * @param {string} shownIn
   * @param {string} [source]
   */
  function isNew(seen, shownIn, source = shownIn) {
    return seen > readUpTo(shownIn) && seen > readUpTo(source);
  }

  /** @param {string} dir */
  function countNew(dir) {
    const rows = recent[dir] ?? [];
    return rows.reduce((sum, [seen, count, source]) => sum + (isNew(seen, dir, source) ? count : 0), 0);
  }

  /** @param {string} dir this page's directory or one above it */
  function latestArrival(dir) {
    return Math.max(0, recent[dir]?.[0]?.[0] ?? 0, ...entries.map((entry) => Number(entry.dataset.seen)));
  }

  /**
   * Keeps one label of a class at the start or end of parent; none if text is empty.
   * @param {Element | null | undefined} parent
   * @param {"prepend" | "append"} where
   * @param {string} className
   * @param {string} text
   */
  function setLabel(parent, where, className, text) {
    parent?.querySelector("." + className)?.remove();
    if (!parent || !text) return;
    const label = Object.assign(document.createElement("span"), { className, lang: "en", textContent: text });
    parent[where](label);
    return label;
  }

  /** @param {number} count */
  function countText(count) {
    return count > MOST_COUNTED ? `${MOST_COUNTED}+` : String(count || "");
  }

  function paint() {
    let onPage = 0;
    for (const entry of entries) {
      const source = entry.querySelector(".source")?.getAttribute("data-dir") ?? here;
      const fresh = isNew(Number(entry.dataset.seen), here, source);
      entry.classList.toggle("new", fresh);
      setLabel(entry.querySelector(".meta"), "prepend", "new-mark", fresh ? "New" : "");
      if (fresh) onPage++;
    }
    for (const link of all(".tree a[data-dir]")) {
      const text = countText(countNew(link.dataset.dir ?? ""));
      setLabel(link, "append", "count", text)?.setAttribute("title", `${text} new`);
    }
    const total = countText(Math.max(onPage, countNew(here)));
    setLabel(markRead?.parentElement, "prepend", "count", total && `${total} new`);
  }

  /**
   * After a pause, what the reader saw before it stops being new.
   * @param {ReadingState} state
   */
  function beginVisit(state) {
    if (Date.now() - state.active > VISIT_GAP) {
      for (const [dir, time] of Object.entries(state.visited)) {
        state.read[dir] = Math.max(state.read[dir] ?? 0, time);
      }
      state.visited = {};
    }
    state.active = Date.now();
  }

  /** Reading one long page is not a pause. */
  function stayActive() {
    const idle = Date.now() - readingState.get().active;
    if (idle > 60 * 1000 && idle < VISIT_GAP) readingState.update(beginVisit);
  }

  /** Loads the arrivals of each folder on the way to this page, and of their children. */
  async function loadRecent() {
    // A page opened from disk may not read other files.
    if (location.protocol === "file:") return;
    await Promise.allSettled(all(".tree a.folder.open").map(async (folder) => {
      const address = new URL("recent.json", /** @type {HTMLAnchorElement} */ (folder).href);
      const response = await fetch(address, { cache: "no-cache" });
      // Without the file there are no counts, and the marks work all the same.
      if (response.ok) Object.assign(recent, await response.json());
    }));
  }

  readingState.update(beginVisit);
  readingState.watch(paint);
  addEventListener("scroll", stayActive, { passive: true });

  const loaded = loadRecent().then(() => readingState.update((state) => {
    if (latestArrival("") > 0) state.read[""] ??= latestArrival("");
    if (markRead && "" in state.read) state.visited[here] = latestArrival(here);
  }));

  markRead?.addEventListener("click", async () => {
    await loaded;
    readingState.update((state) => {
      state.read[here] = Math.max(state.read[here] ?? 0, latestArrival(here));
    });
  });
}
