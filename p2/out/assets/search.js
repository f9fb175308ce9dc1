// The search page: reads ?q=WORDS&in=DIR, and shows results as one types.
// Whatever came from a feed enters the page only as text nodes.
"use strict";

{
  const snippetLength = 220;
  const typingPause = 200;

  const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const form = /** @type {HTMLFormElement} */ (byId("search-form"));
  const words = /** @type {HTMLInputElement} */ (form.elements.namedItem("q"));
  const scope = /** @type {HTMLInputElement} */ (form.elements.namedItem("in"));
  const [status, list, more] = ["search-status", "search-results", "search-more"].map(byId);
  const { lang } = document.documentElement;

  /** @typedef {ReturnType<typeof SearchIndex.open>} Opening */
  /** @type {Opening | null} */
  let opening = null;
  /** Counts searches, so that a slow one does not overwrite a later one. */
  let latest = 0;
  let timer = 0;
  /**
   * The search that the list shows.
   * @type {{index: Awaited<Opening>, terms: string[], hits: Hit[]} | null}
   */
  let shown = null;

  /**
   * @template {keyof HTMLElementTagNameMap} Name
   * @param {Name} name
   * @param {Partial<HTMLElementTagNameMap[Name]>} properties
   * @param {(Node | string)[]} children
   */
  const element = (name, properties, ...children) => {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  };

  const marked = (/** @type {string} */ text, /** @type {string[]} */ terms) => {
    /** @type {{start: number, end: number}[]} */
    const spans = [];
    for (const { start, end } of SearchText.matches(text, terms)) {
      const last = spans.at(-1);
      if (last && start <= last.end) last.end = Math.max(last.end, end);
      else spans.push({ start, end });
    }
    const pieces = spans.flatMap(({ start, end }, i) =>
      [text.slice(spans[i - 1]?.end ?? 0, start), element("mark", {}, text.slice(start, end))]);
    return [...pieces, text.slice(spans.at(-1)?.end ?? 0)];
  };

  const dayOf = (/** @type {Date} */ date) => {
    try {
      return date.toLocaleDateString(lang || undefined, { dateStyle: "medium", timeZone: form.dataset.timezone || "UTC" });
    } catch {
      return date.toISOString().slice(0, 10); // a language or zone that the browser lacks
    }
  };

  const item = (/** @type {Result} */ result, /** @type {string[]} */ terms) => {
    const home = `../${result.dir.split("/").map(encodeURIComponent).join("/")}`;
    const meta = element("p", { className: "meta" },
      element("a", { href: `${home}index.html`, dir: "auto" }, result.source), " · ",
      element("time", { dateTime: result.published.toISOString() }, dayOf(result.published)));
    const labels = marked(result.labels, terms);
    if (labels.length > 1) meta.append(" · ", element("bdi", {}, ...labels));
    const title = element("a", { href: home + result.path }, ...marked(result.title || "Untitled", terms));
    const made = element("li", {}, element("h2", { dir: "auto" }, title), meta);
    if (result.text) {
      const snippet = SearchText.excerpt(result.text, terms, snippetLength, result.whole);
      made.append(element("p", { className: "snippet", dir: "auto" }, ...marked(snippet, terms)));
    }
    return made;
  };

  /** Offers the scope that the address names, if the site has it. */
  const nameScope = async (/** @type {Awaited<Opening>} */ index) => {
    const node = scope.value ? await index.node(scope.value) : null;
    byId("search-scope").hidden = !node;
    byId("search-scope-name").textContent = node?.title || scope.value;
    if (!node) scope.checked = false;
  };

  const find = async (/** @type {Awaited<Opening>} */ index) => {
    await nameScope(index);
    const terms = SearchText.terms(words.value);
    return { index, terms, hits: terms.length ? await index.find(terms, scope.checked ? scope.value : "") : [] };
  };

  /** Shows the first page of results for the form, or the next one of those shown. */
  const show = async (/** @type {Awaited<Opening>} */ index, /** @type {number} */ turn, /** @type {boolean} */ next) => {
    const found = next && shown?.index === index ? shown : await find(index);
    if (turn !== latest) return;
    const { terms, hits } = found;
    const results = await index.page(hits.slice(found === shown ? list.children.length : 0), terms);
    if (turn !== latest) return;
    const items = results.map((result) => item(result, terms));
    if (found !== shown) list.replaceChildren();
    list.append(...items);
    shown = found;
    if (next) items[0]?.querySelector("a")?.focus();
    more.hidden = list.children.length === hits.length;
    const count = hits.length === 1 ? "1 result" : `${hits.length ? hits.length.toLocaleString("en") : "No"} results`;
    status.textContent = words.value.trim() ? count : "";
  };

  const search = async (next = false) => {
    clearTimeout(timer);
    const turn = ++latest;
    if (!next) more.hidden = true;
    list.setAttribute("aria-busy", "true");
    try {
      await show(await (opening ??= SearchIndex.open("./", false)), turn, next).catch(async (error) => {
        if (!(error instanceof SearchIndex.Stale)) throw error;
        await show(await (opening = SearchIndex.open("./", true)), turn, next);
      });
    } catch (error) {
      opening = null;
      if (turn !== latest) return;
      list.replaceChildren();
      more.hidden = true;
      status.textContent = `The search index could not be read: ${error instanceof Error ? error.message : error}.`;
    }
    if (turn === latest) list.removeAttribute("aria-busy");
  };

  const update = () => {
    const query = new URLSearchParams({ q: words.value });
    if (scope.checked) query.set("in", scope.value);
    history.replaceState(null, "", `?${query}`);
    search();
  };

  const asked = new URLSearchParams(location.search);
  words.value = asked.get("q") ?? "";
  scope.value = asked.get("in") ?? "";
  scope.checked = scope.value !== "";

  if (location.protocol === "file:") {
    status.textContent = "Search needs a web server, since browsers let no script read local files. Try “schwag serve”.";
  } else {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      update();
    });
    words.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(update, typingPause);
    });
    scope.addEventListener("change", update);
    more.addEventListener("click", () => search(true));
    if (words.value || scope.value) search();
    if (!words.value) words.focus();
  }
}
