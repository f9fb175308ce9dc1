// Runs the examples of docs/templates.md as they are printed there, and checks its reference.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { launch, reader } from "./browser.mjs";
import { repository, Site } from "./site.mjs";

const guide = fs.readFileSync(repository + "docs/templates.md", "utf8");

let browser, site;
before(async () => {
  [browser, site] = await Promise.all([launch(), new Site().serve()]);
  // An example is a block of code under a line that names its file.
  for (const [, name, code] of guide.matchAll(/^`(templates\/xslt\/\S+)`:\n\n```\w+\n(.*?)^```/gms)) site.write(name, code);
  site.write("feeds.xbel", site.read("feeds.xbel").replace("<title>Côte</title>",
    `$&<info><metadata owner="schwag" param-keeper="the &lt;night&gt; crew"/></info>`));
  site.write("yard.rss", site.read("yard.rss").replace("</item>", `<point xmlns="http://www.georss.org/georss">50.15 -5.07</point>$&`));
  site.build();
});
after(async () => {
  await browser.close();
  await site.close();
});

test("custom.css changes the colours", async (t) => {
  const { page } = await reader(t, browser, site);
  await page.goto(site.url + "index.html");
  assert.equal(await page.locator("footer a").evaluate((link) => getComputedStyle(link).color), "rgb(138, 47, 82)");
});

test("one file changes the footer of every page", () => {
  assert.ok(site.pages().length > 20);
  for (const name of site.pages()) {
    const keeper = name.startsWith("côte/") ? "the &lt;night&gt; crew" : "the harbour office";
    assert.match(site.read("out/" + name), new RegExp(`<footer><p>Gathered by ${keeper}\\. <a [^>]*>Status</a></p></footer>`), name);
  }
});

test("an extension element gets a view", async (t) => {
  const { page } = await reader(t, browser, site);
  await page.goto(site.url + "index.html");
  const link = page.locator(".entry", { hasText: "Keel laid" }).getByRole("link", { name: "Position: 50.15 -5.07" });
  assert.equal(await link.getAttribute("href"), "geo:50.15,-5.07");
});

test("a new file is a new format", () => {
  assert.equal(site.read("out/côte/digest.txt"),
    "2029-11-30  Keel laid  https://yard.example/Keel%20laid\n2029-11-29  Buoy adrift  https://buoy.example/Buoy%20adrift\n");
  assert.match(site.read("out/côte/index.html"), /<a href="digest.txt">/);
});

test("each parameter and hook has its effect", async (t) => {
  const themed = await new Site().serve();
  t.after(() => themed.close());
  themed.write("feeds.xbel", themed.read("feeds.xbel").replace(`limit="20"`,
    `$& param-color-scheme="dark" param-fold="no" param-max-tags="1" param-footer-text="Fair winds"`));
  const hooks = ["head", "header", "footer", "entry"];
  themed.write("templates/xslt/lib/custom.xsl", stylesheet(hooks.map((hook) =>
    `<xsl:template name="hook-${hook}"><meta xmlns="http://www.w3.org/1999/xhtml" itemprop="hook" content="${hook}"/></xsl:template>`).join("")));
  themed.build();

  const { page } = await reader(t, browser, themed);
  await page.goto(themed.url + "sea/awkward/index.html");
  assert.equal(await page.evaluate("getComputedStyle(document.body).colorScheme"), "dark");
  assert.equal(await page.locator(".fold").count(), 0);
  assert.deepEqual(await page.locator(".entry").first().locator(".tags li").allTextContents(), ["tides"]);
  assert.match(await page.locator("footer").textContent(), /^Fair winds/);
  const places = await page.locator("[itemprop=hook]").evaluateAll((marks) =>
    Object.fromEntries(marks.map((mark) => [mark.content, mark.parentElement.localName])));
  assert.deepEqual(places, { head: "head", header: "header", entry: "article", footer: "footer" });
});

test("the reference names all that a template is given", (t) => {
  const probed = new Site();
  t.after(() => probed.close());
  const lister = stylesheet(`<xsl:output method="text"/>
    <xsl:template match="/">
      <xsl:for-each select="//@sw:*">\`<xsl:value-of select="name()"/>\`&#10;</xsl:for-each>
      <xsl:for-each select="//sw:* | document('schwag:context')//*">
        <xsl:value-of select="concat(name(), '&#10;')"/>
        <xsl:for-each select="@*"><xsl:value-of select="concat(name(..), ' ', name(), '&#10;')"/></xsl:for-each>
      </xsl:for-each>
    </xsl:template>`);
  const sitePages = ["archive-entries", "archive-headlines", "archive-index", "status"].map((name) => "site/" + name);
  for (const name of ["feed/index", "tree/sources", ...sitePages]) probed.write(`templates/xslt/${name}.html.xsl`, lister);
  fs.rmSync(probed.dir + "/buoy.rss");
  probed.build();

  const documented = new Set(guide.match(/`sw:[\w-]+`/g));
  for (const [, element, attributes] of guide.matchAll(/<(\w+)([^>]*)>/g)) {
    documented.add(element);
    for (const [, attribute] of attributes.matchAll(/([\w-]+)="/g)) documented.add(`${element} ${attribute}`);
  }
  const pages = probed.pages().filter((name) => !name.startsWith("search"));
  const given = new Set(pages.flatMap((name) => probed.read("out/" + name).trim().split("\n")));
  assert.ok(given.has("trouble reason") && given.has("`sw:anchor`"));
  assert.deepEqual([...given].filter((name) => !documented.has(name)), []);
});

function stylesheet(body) {
  return `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:sw="urn:schwag:v1" exclude-result-prefixes="sw">${body}</xsl:stylesheet>`;
}
