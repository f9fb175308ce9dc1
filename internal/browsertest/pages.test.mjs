// What pages look like and hold: entries, layout, markup and accessibility.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { DESKTOP, eventually, launch, PHONE, reader } from "./browser.mjs";
import { Site } from "./site.mjs";

let browser, site;
before(async () => {
  [browser, site] = await Promise.all([launch(), new Site().serve()]);
  fs.rmSync(site.dir + "/buoy.rss");
  site.build();
});
after(async () => {
  await browser.close();
  await site.close();
});

const KINDS = [
  "sea/awkward/index.html", "côte/buoy/index.html", "drydock/index.html", "sources.html",
  "archive/index.html", "archive/2029-12.html", "sea/deep-sea/log/archive/index.html",
  "sea/deep-sea/log/archive/1.html", "search/index.html?q=tide", "status/index.html",
];

const entry = (page, text) => page.locator(".entry", { hasText: text });

async function openSea(t, options) {
  const opened = await reader(t, browser, site, options);
  await opened.page.goto(site.url + "sea/index.html");
  return opened;
}

test("entries are grouped by day in the site's zone, with their byline and tags", async (t) => {
  const { page } = await openSea(t);
  const days = await page.locator(".day").allTextContents();
  assert.deepEqual(days.slice(0, 3), ["Sunday, 2 December 2029", "Saturday, 1 December 2029", "Monday, 26 November 2029"]);
  assert.equal(await entry(page, "A long watch").locator(".meta").textContent(), "Awkward · Night Crew · 01:00");
  assert.deepEqual(await entry(page, "A long watch").locator(".tags li").allTextContents(), ["tides", "Watches"]);
  assert.equal(await entry(page, "Log 45").locator(".meta").textContent(), "Log · Deep Sea · 21:00");
});

test("each entry has its own language and direction", async (t) => {
  const { page } = await openSea(t);
  const writing = (text) => entry(page, text).locator(".body").evaluate((body) => [body.closest("[lang]").lang, getComputedStyle(body).direction]);
  assert.deepEqual(await writing("المرسى"), ["ar", "rtl"]);
  assert.deepEqual(await writing("天気"), ["ja", "ltr"]);
});

test("a long post folds and unfolds without script, and prints whole", async (t) => {
  const { page } = await openSea(t, { javaScriptEnabled: false });
  const post = entry(page, "A long watch");
  const height = async () => (await post.locator(".body").boundingBox()).height;
  assert.ok(await height() <= 400);
  await page.emulateMedia({ media: "print" });
  assert.ok(await height() > 400);
  await page.emulateMedia({ media: "screen" });
  await post.locator("summary").click();
  assert.ok(await height() > 1000);
  assert.equal(await entry(page, "Fog").locator(".fold").count(), 0);
});

test("a microblog post is read once, and a real title stays", async (t) => {
  const { page } = await openSea(t);
  const showsTitle = async (text) => (await entry(page, text).locator("h3").boundingBox()).width > 1;
  assert.deepEqual([await showsTitle("Seals"), await showsTitle("soup"), await showsTitle("Fog")], [false, false, true]);
  assert.equal(await entry(page, "Seals").getByRole("link", { name: "Original" }).getAttribute("href"), "https://awkward.example/note");
});

test("podcasts get a player, videos a thumbnail, and nothing tells a host who asks", async (t) => {
  const { page, remote } = await openSea(t);
  assert.equal(await entry(page, "Episode one").locator("audio[controls]").getAttribute("src"), "https://media.example/one.mp3");
  assert.deepEqual(await entry(page, "Episode one").locator(".files li").allTextContents(),
    ["Audio file · audio/mpeg · 24.5 MB", "Transcript · application/pdf"]);
  const thumbnail = entry(page, "Waves on film").locator("img");
  await thumbnail.scrollIntoViewIfNeeded();
  await thumbnail.evaluate((image) => image.decode());
  assert.equal(await page.locator("img:not([loading=lazy])").count(), 0);
  assert.deepEqual(remote.map((request) => request.url()).sort(), ["https://pictures.example/waves.jpg", "https://pictures.example/wide.png"]);
  for (const request of remote) assert.ok(!request.headers().referer, request.url());
});

test("what a feed or the tree says stays text", async (t) => {
  const { page } = await openSea(t);
  assert.equal(await page.locator(".description").textContent(), "Salt & <b>water</b>");
  const post = entry(page, "Still text.");
  assert.equal(await post.locator("h3").textContent(), '1 < 2 & "<script>alert(1)</script>"');
  assert.equal(await post.locator(".tags").textContent(), "<b>");
  assert.equal(await post.locator("script, b, i, [onclick]").count(), 0);
});

test("the policy stops inline and remote script", async (t) => {
  const { page, errors } = await openSea(t);
  const blocked = await page.evaluate(() => new Promise((resolve) => {
    const addresses = [];
    addEventListener("securitypolicyviolation", (event) => addresses.push(event.blockedURI) === 2 && resolve(addresses.sort()));
    setTimeout(resolve, 10000, addresses);
    for (const script of [{ text: "document.title = 'ran'" }, { src: "https://scripts.example/a.js" }]) {
      document.body.append(Object.assign(document.createElement("script"), script));
    }
  }));
  assert.deepEqual(blocked, ["https://scripts.example/a.js", "inline"]);
  assert.notEqual(await page.title(), "ran");
  assert.equal(errors.splice(0).length, 2);
});

test("every page is the same tree as XML and as HTML, in standards mode", async (t) => {
  const { page } = await openSea(t);
  for (const name of site.pages()) {
    const [xml, html, mode] = await page.evaluate((markup) => {
      const [xml, html] = ["application/xhtml+xml", "text/html"].map((type) => new DOMParser().parseFromString(markup, type));
      const outline = (node) => node.tagName ? `${node.localName}(${[...node.childNodes].map(outline).join("")})` : node.data.trim();
      return [outline(xml.documentElement), outline(html.documentElement), html.compatMode];
    }, site.read("out/" + name));
    assert.equal(html, xml, name);
    assert.equal(mode, "CSS1Compat", name);
  }
});

test("no kind of page scrolls sideways on a phone, or logs an error from disk", async (t) => {
  const { page } = await reader(t, browser, site, { viewport: PHONE });
  for (const name of KINDS) {
    await page.goto(site.fileURL + name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width, name);
  }
});

test("wide things shrink or scroll, and none is cut off", async (t) => {
  const { page } = await openSea(t, { viewport: PHONE });
  const body = entry(page, "Widewide").locator(".body");
  assert.equal(await body.evaluate((box) => box.scrollWidth - box.clientWidth), 0);
  // A box that scrolls must be within reach of the keyboard.
  const scrolling = () => page.locator("main [tabindex='0']").evaluateAll((boxes) => boxes.map((box) => box.localName));
  await eventually(scrolling, ["pre", "table", "div", "math"]);
});

for (const [colorScheme, viewport] of [["light", DESKTOP], ["dark", PHONE]]) {
  test(`axe finds nothing serious in ${colorScheme} at ${viewport.width} px`, async (t) => {
    const { page, context } = await reader(t, browser, site, { colorScheme, viewport });
    await context.addInitScript(axe.source);
    const check = async (name) => {
      const { violations } = await page.evaluate(() => axe.run({ preload: false, resultTypes: ["violations"] }));
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)), [], name);
    };
    for (const name of KINDS) {
      await page.goto(site.url + name);
      if (name.includes("?q=")) await page.locator(".results mark").first().waitFor();
      await check(name);
    }

    site.publish("yard", `Launched in the ${colorScheme}`);
    await page.goto(site.url + "côte/index.html");
    if (viewport === PHONE) await page.getByText("Browse").click();
    await page.locator(".tree .count").first().waitFor();
    await page.keyboard.press("h");
    await check("new entries as headlines");
    await page.keyboard.press("?");
    await check("the list of keys");
  });
}
