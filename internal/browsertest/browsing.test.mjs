// Getting about: sidebar, archives and search, under a URL prefix, from disk, and without script.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { eventually, launch, PHONE, reader } from "./browser.mjs";
import { Site } from "./site.mjs";

let browser, site;
before(async () => {
  [browser, site] = await Promise.all([launch(), new Site().serve()]);
});
after(async () => {
  await browser.close();
  await site.close();
});

const link = (scope, name) => scope.getByRole("link", { name, exact: true });
const texts = (page, selector) => page.locator(selector).allTextContents();

async function follow(page, target) {
  await Promise.all([page.waitForEvent("load"), target.click()]);
}

const ways = {
  "under a prefix": () => [site.url, {}],
  "from disk": () => [site.fileURL, {}],
  "without script": () => [site.url, { javaScriptEnabled: false }],
};

for (const [way, setUp] of Object.entries(ways)) {
  test(`browsing the tree and its archives ${way}`, async (t) => {
    const [home, options] = setUp();
    const { page } = await reader(t, browser, site, options);
    await page.goto(home + "index.html");
    assert.equal(await page.locator("#mark-read").isVisible(), options.javaScriptEnabled ?? true);

    await follow(page, link(page.locator(".tree"), "Sea"));
    assert.deepEqual(await texts(page, ".tree bdi"), ["Everything", "Sea", "Awkward", "Deep Sea", "Côte", "Favourites", "Drydock"]);
    await follow(page, link(page.locator(".tree"), "Deep Sea"));
    assert.deepEqual(await texts(page, ".crumbs a"), ["Harbour", "Sea"]);
    assert.equal((await texts(page, ".entry > h3")).at(-1), "Log 26");

    await follow(page, page.locator("[rel=next]"));
    assert.equal(await page.locator("li:target a").textContent(), "Log 25");
    await follow(page, page.locator("li:target a"));
    assert.equal(await page.locator(".entry:target .body").innerText(), "The full text of Log 25.");

    await follow(page, link(page.locator(".crumbs"), "Deep Sea"));
    await follow(page, link(page, "Archive"));
    assert.deepEqual(await texts(page, ".chart span"), ["Aug", "Sep", "Oct", "Nov"]);
    const bar = async (month) => (await page.locator(`.m${month} svg`).boundingBox()).height;
    assert.ok(await bar(9) > 2 * await bar(8), "a busy month has the taller bar");
    await follow(page, page.locator(".m8 a"));
    assert.deepEqual(await texts(page, ".headlines a"), ["Log 1"]);

    await follow(page, page.locator(".brand"));
    await follow(page, link(page, "Sources"));
    await follow(page, link(page.locator("main"), "Buoy"));
    assert.equal(await page.title(), "Buoy – Harbour");
  });
}

test("a phone has the tree behind a switch that needs no script", async (t) => {
  const { page } = await reader(t, browser, site, { viewport: PHONE, javaScriptEnabled: false });
  await page.goto(site.url + "index.html");
  assert.equal(await page.locator(".tree").isVisible(), false);
  await page.getByText("Browse").click();
  await follow(page, link(page.locator(".tree"), "Drydock"));
  assert.equal(await page.locator(".empty h2").textContent(), "Nothing to read yet");
});

test("links reach every page and every entry, and none is dead", async (t) => {
  const { page } = await reader(t, browser, site);
  await page.goto(site.url + "index.html");
  const crawl = await page.evaluate(async (home) => {
    const pages = new Map();
    const dead = [];
    const links = new Set([home + "index.html"]);
    for (const address of links) {
      const [file, anchor] = address.split("#");
      if (!pages.has(file)) {
        const response = await fetch(file);
        const markup = file.endsWith(".html") ? await response.text() : "";
        pages.set(file, response.ok && new DOMParser().parseFromString(markup, "text/html"));
        for (const element of pages.get(file)?.querySelectorAll?.("[href], [src], [action]") ?? []) {
          const target = new URL(element.getAttribute("href") ?? element.getAttribute("src") ?? element.getAttribute("action"), file);
          if (target.origin === location.origin) links.add(target.href);
        }
      }
      if (!pages.get(file) || (anchor && !pages.get(file).getElementById(anchor))) dead.push(address);
    }
    const bodies = [...pages.values()].flatMap((found) => found ? [...found.querySelectorAll(".body")] : []);
    return {
      dead,
      reached: [...pages.keys()].filter((file) => file.endsWith(".html")).map((file) => decodeURI(file.slice(home.length))).sort(),
      logs: new Set(bodies.map((body) => body.textContent).filter((text) => text.includes("of Log"))).size,
    };
  }, site.url);
  assert.deepEqual(crawl, { dead: [], reached: site.pages(), logs: 45 });
});

test("a page offers its feeds and its OPML", async (t) => {
  const { page } = await reader(t, browser, site);
  const files = (selector) => page.locator(selector).evaluateAll((links) => links.map((a) => a.href.split("/news/")[1]).sort());
  const offered = ["atom.xml", "feed.json", "index.opml", "rss091.xml", "rss10.xml", "rss20.xml"].map((name) => "sea/" + name);
  for (const name of ["sea/index.html", "sea/sources.html", "sea/archive/2029-11.html"]) {
    await page.goto(site.url + name);
    assert.deepEqual(await files("link[rel=alternate][title], link[rel=outline]"), offered, name);
    assert.deepEqual(await files(".subscribe a"), [...offered, "sea/index.xbel"].sort(), name);
  }
});

test("the box on a page searches its folder, and then the whole site", async (t) => {
  const { page } = await reader(t, browser, site);
  const results = () => texts(page, ".results h2");
  await page.goto(site.url + "côte/index.html");
  await page.keyboard.press("/");
  await page.keyboard.type("kittiw");
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
  await page.locator("#search-status", { hasText: /^No/ }).waitFor();
  assert.deepEqual(await results(), []);

  await page.locator("#in").uncheck();
  await eventually(results, ["A long watch"]);
  await page.keyboard.press("j");
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("o")]);
  assert.equal(await page.locator(".entry:target > h3").textContent(), "A long watch");
  assert.equal(await page.locator(".entry:target .fold").getAttribute("open"), "");
});

test("search ignores case and accents, reads Japanese, and shows text as text", async (t) => {
  const { page } = await reader(t, browser, site);
  for (const [query, shown] of [["CAFE", "café"], ["北風", "北風"], ["alert", "<script>alert(1)</script>"]]) {
    await page.goto(`${site.url}search/index.html?q=${query}`);
    await eventually(async () => (await texts(page, ".results > li")).map((text) => text.includes(shown)), [true]);
  }
});

test("without script, the search page says what it needs", async (t) => {
  const { page } = await reader(t, browser, site, { javaScriptEnabled: false });
  await page.goto(site.url + "search/index.html?q=fog");
  assert.match(await page.locator("main").innerText(), /needs JavaScript/);
});

test("a feed in trouble keeps its entries and says what is wrong", async (t) => {
  const broken = await new Site().serve();
  t.after(() => broken.close());
  fs.rmSync(broken.dir + "/buoy.rss");
  broken.write("feeds.xbel", broken.read("feeds.xbel").replace("<title>Yard</title>", `$&<info><metadata owner="schwag" paused="yes"/></info>`));
  broken.build();
  const { page } = await reader(t, browser, broken);
  await page.goto(broken.url + "côte/index.html");
  await follow(page, link(page, "Buoy failing"));
  assert.match(await page.locator(".notice").innerText(), /is failing.*Since Sunday, 2 December 2029/s);
  assert.deepEqual(await texts(page, ".entry > h3"), ["Buoy adrift"]);
  const reason = await page.locator(".reason").textContent();

  await follow(page, link(page, "Status of all feeds"));
  assert.deepEqual(await texts(page, ".totals li"), ["2 healthy", "1 failing", "1 paused"]);
  assert.deepEqual(await texts(page, "summary:has(.badge)"), ["Côte 2 sources 1 failing 1 paused"]);
  assert.equal(await page.locator(".reason").first().textContent(), reason);
  await follow(page, link(page.locator("main"), "Yard"));
  assert.match(await page.locator(".notice").innerText(), /is paused/);
});
