// Starts the Chromium on PATH and opens pages that can reach only the test's own site.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1400, height: 900 };

// Stands in for every remote file, and is wider than any page.
const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="1600" height="900"><rect width="1600" height="900" fill="#9ab"/></svg>`;

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(path.delimiter).flatMap((dir) => names.map((name) => path.join(dir, name)));
  const found = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  assert.ok(found, "no chromium on PATH: install it, or set CHROMIUM to the browser's path");
  return found;
}

export function launch() {
  return chromium.launch({
    executablePath: findChromium(),
    // Chromium refuses to start as root with its sandbox on.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
      "--disable-component-update", "--disable-sync", "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/**
 * Opens a page in a new profile. `errors` collects what reaches its console, and
 * `remote` the requests for other hosts, which are answered here and never sent.
 */
export async function newReader(browser, origin, options = {}) {
  const context = await browser.newContext({ viewport: DESKTOP, ...options });
  context.setDefaultTimeout(15000);
  const errors = [];
  const remote = [];
  context.on("console", (message) => {
    if (message.type() === "error") errors.push(`${message.location().url}: ${message.text()}`);
  });
  context.on("weberror", (error) => errors.push(error.error().stack));
  await context.route((url) => url.origin !== origin && url.protocol !== "file:", (route) => {
    remote.push(route.request());
    return route.fulfill({ contentType: "image/svg+xml", body: PICTURE });
  });
  return { page: await context.newPage(), context, errors, remote };
}

/** A reader for one test, which fails if anything reaches the console. */
export async function reader(test, browser, site, options) {
  const opened = await newReader(browser, site.origin, options);
  site.visitors.push(opened.context);
  test.after(async () => {
    await opened.context.close();
    assert.deepEqual(opened.errors, [], "console errors");
  });
  return opened;
}

/** Waits until read() gives what is expected, and shows the difference if it never does. */
export async function eventually(read, expected) {
  const deadline = Date.now() + 10000;
  for (;;) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }
}
