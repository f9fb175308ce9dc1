// The headlines view, and what entries need beyond their markup to be easy to
// read: unfolding, and keyboard access to wide text.
"use strict";

{
  const toggle = document.getElementById("headlines");
  toggle?.addEventListener("click", () => {
    for (const entry of document.querySelectorAll(".expanded")) entry.classList.remove("expanded");
    readingState.update((state) => {
      state.headlines = !state.headlines;
    });
    document.querySelector(".entry.current")?.scrollIntoView();
  });
  readingState.watch(() => toggle?.setAttribute("aria-pressed", String(readingState.get().headlines)));

  /** Whoever follows a link to an entry, or to a footnote in it, wants its whole text. */
  function expandTarget() {
    const entry = document.getElementById(location.hash.slice(1))?.closest(".entry");
    entry?.classList.add("expanded");
    entry?.querySelector(".fold")?.setAttribute("open", "");
  }
  expandTarget();
  addEventListener("hashchange", expandTarget);

  // Folding a long post from its end would leave the reader far below it.
  for (const fold of document.querySelectorAll(".fold")) {
    fold.addEventListener("toggle", () => {
      const entry = fold.closest(".entry");
      if (entry && !fold.hasAttribute("open") && entry.getBoundingClientRect().top < 0) entry.scrollIntoView();
    });
  }

  // Not every browser lets the keyboard reach a box that scrolls sideways.
  const boxes = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  for (const box of document.querySelectorAll(".body :is(pre, table, math[display=block]), .body:has(math)")) boxes.observe(box);
}
