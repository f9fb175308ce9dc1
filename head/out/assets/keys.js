// Keyboard shortcuts, and the dialog that lists them.
"use strict";

{
  const ITEMS = ".entry, .headlines > li, .results > li";

  /** @type {Map<string, [description: string, action: () => void]>} */
  const shortcuts = new Map([
    ["j", ["Next entry", () => move(1)]],
    ["k", ["Previous entry", () => move(-1)]],
    ["o", ["Open the entry’s link", openCurrent]],
    ["e", ["Expand or fold the entry", expandCurrent]],
    ["h", ["Headlines only, or whole entries", () => document.getElementById("headlines")?.click()]],
    ["A", ["Mark all read", () => document.getElementById("mark-read")?.click()]],
    ["/", ["Search", focusSearch]],
    ["?", ["Show these keys", showHelp]],
  ]);

  /** @param {Element} item */
  function isInView(item) {
    const { top, bottom } = item.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  /** The item that has the focus or was linked to, unless the reader has scrolled away from it. */
  function currentItem() {
    const candidates = [document.activeElement, document.querySelector(".current"), document.querySelector(":target")];
    return candidates.map((element) => element?.closest(ITEMS)).find((item) => item && isInView(item));
  }

  function itemToActOn() {
    return currentItem() ?? [...document.querySelectorAll(ITEMS)].find(isInView);
  }

  /** @param {1 | -1} step */
  function move(step) {
    const items = [...document.querySelectorAll(ITEMS)];
    const current = currentItem();
    const next = current ? items[items.indexOf(current) + step]
      : step > 0 ? items.find((item) => item.getBoundingClientRect().top >= 0)
      : items.findLast((item) => item.getBoundingClientRect().top < 0);
    if (next instanceof HTMLElement) {
      document.querySelector(".current")?.classList.remove("current");
      next.classList.add("current");
      next.tabIndex = -1;
      next.focus({ preventScroll: true });
      const isOneLine = !next.matches(":root:not(.headlines-only) .entry");
      next.scrollIntoView({ block: isOneLine ? "nearest" : "start" });
    } else {
      // Past either end, Enter then turns the page.
      const onward = document.querySelector(step > 0 ? ".pager [rel=next], #search-more" : ".pager [rel=prev]");
      if (onward instanceof HTMLElement) onward.focus();
    }
  }

  function openCurrent() {
    const item = itemToActOn();
    const link = item?.querySelector(":scope > :is(h2, h3) a, :scope > a");
    if (!(link instanceof HTMLAnchorElement)) return;
    // An entry's link leaves the site, so the reader's place is kept in this tab.
    if (item?.matches(".entry")) open(link.href, "_blank", "noopener,noreferrer");
    else link.click();
  }

  function expandCurrent() {
    const item = itemToActOn();
    const fold = item?.querySelector(".fold");
    if (readingState.get().headlines) {
      const expanded = item?.classList.toggle("expanded");
      fold?.toggleAttribute("open", expanded);
    } else {
      fold?.toggleAttribute("open");
    }
  }

  function focusSearch() {
    const box = document.querySelector("input[type=search]");
    if (!(box instanceof HTMLInputElement)) return;
    box.focus();
    box.select();
  }

  /**
   * @param {string} tag
   * @param {...(Node | string)} children
   */
  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  function showHelp() {
    const rows = [...shortcuts].flatMap(([key, [description]]) => [element("dt", element("kbd", key)), element("dd", description)]);
    const close = Object.assign(element("button", "Close"), { className: "button" });
    const dialog = Object.assign(document.createElement("dialog"), { lang: "en" });
    dialog.setAttribute("aria-label", "Keyboard shortcuts");
    dialog.append(element("h2", "Keyboard shortcuts"), element("dl", ...rows), close);
    close.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  }

  document.getElementById("help")?.addEventListener("click", showHelp);

  addEventListener("keydown", (event) => {
    // Some layouts need AltGr for "/" or "?", and Windows reports it as Ctrl and Alt.
    const modified = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    if (modified || event.isComposing || !(event.target instanceof HTMLElement)) return;
    const dialog = document.querySelector("dialog");
    if (dialog?.open) {
      if (event.key === "?") dialog.close();
    } else if (event.target.matches("input:not([type=checkbox]), textarea, select") || event.target.isContentEditable) {
      if (event.key === "Escape") {
        // A search box would also clear itself, and the results with it.
        event.preventDefault();
        event.target.blur();
      }
    } else if (shortcuts.has(event.key)) {
      event.preventDefault();
      shortcuts.get(event.key)?.[1]();
    }
  });
}
