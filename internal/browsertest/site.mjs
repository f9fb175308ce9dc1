// Builds the test site with the real command and serves it on loopback.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const repository = fileURLToPath(new URL("../../", import.meta.url));
const schwag = path.join(repository, "bin/browsertest/schwag");

const HOUR = 3600 * 1000;
const FIRST_BUILD = Date.parse("2029-12-02T12:00:00Z");

const mediaTypes = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".xml": "application/xml",
};

/** A copy of testdata/ in a temporary directory. Its log has 45 entries, two days apart. */
export class Site {
  dir = fs.mkdtempSync(path.join(os.tmpdir(), "schwag-browser-"));
  out = path.join(this.dir, "out");
  fileURL = pathToFileURL(this.out).href + "/";
  /** The browser profiles that have visited it. */
  visitors = [];
  #now = FIRST_BUILD;
  #server;

  constructor() {
    fs.cpSync(new URL("testdata", import.meta.url), this.dir, { recursive: true });
    const days = Array.from({ length: 45 }, (_, i) => [`Log ${i + 1}`, FIRST_BUILD - (47 - i) * 48 * HOUR]);
    this.write("log.rss", rss("log", days));
    this.write("yard.rss", rss("yard", [["Keel laid", FIRST_BUILD - 60 * HOUR]]));
    this.write("buoy.rss", rss("buoy", [["Buoy adrift", FIRST_BUILD - 70 * HOUR]]));
    this.build();
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(path.join(this.dir, name)), { recursive: true });
    fs.writeFileSync(path.join(this.dir, name), text);
  }

  read(name) {
    return fs.readFileSync(path.join(this.dir, name), "utf8");
  }

  /** Runs `schwag build`, two hours after the last time. */
  build() {
    execFileSync(schwag, ["build", "--offline", "--now", new Date(this.#now).toISOString()], { cwd: this.dir, stdio: "pipe" });
    this.#now += 2 * HOUR;
  }

  /** Adds posts to the log, yard or buoy feed, and builds. */
  publish(feed, ...titles) {
    this.write(`${feed}.rss`, rss(feed, titles.map((title, i) => [title, this.#now - HOUR + i * 1000])));
    this.build();
  }

  /** Every HTML page, as a path below out/. */
  pages() {
    return fs.readdirSync(this.out, { recursive: true }).filter((name) => name.endsWith(".html")).sort();
  }

  /** Serves out/ below any prefix of two segments, and nothing at the server's root. */
  async serve() {
    this.#server = http.createServer((request, response) => {
      const segments = decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname).split("/").slice(3);
      const file = path.join(this.out, ...segments);
      if (file.startsWith(this.out) && fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
        response.setHeader("Content-Type", mediaTypes[path.extname(file)] ?? "application/octet-stream");
        response.end(fs.readFileSync(file));
      } else {
        response.writeHead(404).end();
      }
    });
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.#server.address().port}`;
    this.url = `${this.origin}/~crew/news/`;
    return this;
  }

  async close() {
    // An open page may still ask for its icon, and would log the refusal.
    await Promise.all(this.visitors.map((context) => context.close()));
    this.#server?.closeAllConnections();
    this.#server?.close();
    fs.rmSync(this.dir, { recursive: true });
  }
}

function rss(name, posts) {
  const items = posts.map(([title, time]) => `<item><title>${title}</title>
    <link>https://${name}.example/${encodeURIComponent(title)}</link>
    <pubDate>${new Date(time).toUTCString()}</pubDate>
    <description>The full text of ${title}.</description></item>`);
  return `<rss version="2.0"><channel><title>${name}</title><link>https://${name}.example/</link>${items.join("")}</channel></rss>`;
}
