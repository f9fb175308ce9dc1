// What the browser remembers, and the keys.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { eventually, launch, reader } from "./browser.mjs";
import { Site } from "./site.mjs";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** A site of the test's own, and a reader who has just been to its front page. */
async function firstVisit(t, { fromDisk = false } = {}) {
  const site = await new Site().serve();
  t.after(() => site.close());
  const opened = await reader(t, browser, site);
  const home = fromDisk ? site.fileURL : site.url;
  await opened.page.goto(home + "index.html");
  await opened.page.waitForFunction(() => "" in readingState.get().visited);
  return { site, home, ...opened };
}

const marked = (page) => page.locator(".entry:has(.new-mark) > h3").allTextContents();
const counts = (page) => page.locator(".tree a:has(.count)").evaluateAll((links) =>
  Object.fromEntries(links.map((link) => [link.firstChild.textContent, link.lastChild.textContent])));
const focused = (page) => page.locator(".entry:focus > h3").textContent();

test("what arrives after a first visit is marked and counted by folder", async (t) => {
  const { site, page } = await firstVisit(t);
  assert.deepEqual([await marked(page), await counts(page)], [[], {}]);
  site.publish("log", "Landfall", "Anchored");
  site.publish("yard", "Planked");
  for (let reloads = 0; reloads < 2; reloads++) {
    await page.reload();
    await eventually(() => counts(page), { Everything: "3", Sea: "2", Côte: "1", Favourites: "1" });
    assert.deepEqual(await marked(page), ["Planked", "Anchored", "Landfall"]);
  }
  assert.equal(await page.locator(".tools .count").textContent(), "3 new");
});

test("marking a folder read clears it everywhere, in other tabs too", async (t) => {
  const { site, home, page, context } = await firstVisit(t);
  site.publish("log", "Landfall");
  site.publish("buoy", "Recovered");
  await page.reload();
  const other = await context.newPage();
  await other.goto(home + "côte/index.html");
  await other.getByRole("button", { name: "Mark all read" }).click();
  await eventually(() => marked(other), []);
  await eventually(() => counts(page), { Everything: "1", Sea: "1" });
  assert.deepEqual(await marked(page), ["Landfall"]);

  await page.keyboard.press("Shift+A");
  await eventually(() => counts(other), {});
  site.publish("buoy", "Repainted");
  await page.reload();
  assert.deepEqual(await marked(page), ["Repainted"]);
});

test("at the next visit, only the folders that were opened stop being new", async (t) => {
  const { site, home, page } = await firstVisit(t);
  site.publish("log", "Landfall");
  site.publish("buoy", "Recovered");
  await page.goto(home + "sea/index.html");
  await eventually(() => counts(page), { Everything: "2", Sea: "1", "Deep Sea": "1", Côte: "1" });
  await page.clock.setFixedTime(Date.now() + 3600 * 1000);
  await page.reload();
  await eventually(() => counts(page), { Everything: "1", Côte: "1" });
  assert.deepEqual(await marked(page), []);
});

test("marks work from disk", async (t) => {
  const { site, page } = await firstVisit(t, { fromDisk: true });
  site.publish("yard", "Planked");
  await page.reload();
  assert.deepEqual(await marked(page), ["Planked"]);
  await page.keyboard.press("Shift+A");
  await eventually(() => marked(page), []);
});

test("the headlines view is set before the body exists, and for this site alone", async (t) => {
  const { site, home, page, context } = await firstVisit(t);
  await page.getByRole("button", { name: "Headlines" }).click();
  assert.equal(await page.locator(".body:visible").count(), 0);

  await context.addInitScript(() => new MutationObserver(() => {
    if (document.body) window.firstClasses ??= document.documentElement.className;
  }).observe(document, { childList: true, subtree: true }));
  await page.goto(home + "sea/index.html");
  assert.match(await page.evaluate("firstClasses"), /headlines-only/);
  assert.equal(await page.locator("#headlines").getAttribute("aria-pressed"), "true");
  await page.keyboard.press("e");
  assert.equal(await page.locator(".body:visible").count(), 1);

  await page.goto(site.origin + "/~other/site/index.html");
  assert.equal(await page.locator("#headlines").getAttribute("aria-pressed"), "false");
});

const troubles = {
  blocked: () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } }),
  full: () => { Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }; },
  damaged: () => { if (location.host) localStorage.setItem(localStorage.key(0), "{not json"); },
};

for (const [name, trouble] of Object.entries(troubles)) {
  test(`a page works when storage is ${name}`, async (t) => {
    const { page, context } = await firstVisit(t);
    await context.addInitScript(trouble);
    await page.reload();
    await page.keyboard.press("h");
    await page.keyboard.press("Shift+A");
    assert.equal(await page.locator(".body:visible").count(), 0);
    await page.keyboard.press("h");
    assert.equal(await page.locator(".body:visible").count(), 20);
  });
}

test("j and k move, e unfolds, and o opens the original", async (t) => {
  const { page, context } = await firstVisit(t);
  await page.keyboard.press("j");
  assert.equal(await focused(page), "A long watch");
  await page.keyboard.press("e");
  assert.equal(await page.locator(".entry:focus .fold[open]").count(), 1);
  for (const key of "jjjjk") await page.keyboard.press(key);
  assert.equal(await focused(page), "Episode one");
  assert.ok(Math.abs((await page.locator(".entry:focus").boundingBox()).y) < 50, "the entry is at the top");

  const [opened] = await Promise.all([context.waitForEvent("page"), page.keyboard.press("o")]);
  await opened.waitForURL("https://awkward.example/podcast");
  assert.equal(await opened.evaluate("window.opener"), null);

  for (const key of "j".repeat(17)) await page.keyboard.press(key);
  assert.equal(await page.locator(":focus").textContent(), "Older");
});

test("? lists the keys, / finds the search box, and typing is left alone", async (t) => {
  const { page } = await firstVisit(t);
  await page.keyboard.press("?");
  assert.deepEqual(await page.locator("dialog[open] kbd").allTextContents(), [..."jkoehA/?"]);
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });

  await page.keyboard.press("Alt+j");
  await page.keyboard.press("/");
  await page.keyboard.type("jk?h");
  assert.equal(await page.locator(":focus").inputValue(), "jk?h");
  assert.equal(await page.locator(".current, dialog, .headlines-only").count(), 0);
  await page.keyboard.press("Escape");
  await page.keyboard.press("j");
  assert.equal(await focused(page), "A long watch");
});
