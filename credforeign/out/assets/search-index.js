// Reads the index under search/, downloading only what a query needs.
// docs/search.md in schwag's source gives the format.
"use strict";

/**
 * @typedef {{dir: string, docs: number, table: string, pages: string, scopes: string, scopeFiles: number, allInRoot: boolean}} Segment
 * @typedef {{version: number, titles: string, titleFiles: number, segments: Segment[]}} Manifest
 * @typedef {{name: string, size: number}} Tails
 * @typedef {{name: string, first: number, tails: Tails, offset: number}} Deck
 * @typedef {{segment: Segment, position: number, score: number}} Hit
 * @typedef {{path: string, published: Date, dir: string, source: string, title: string, labels: string,
 *   text: string, whole: boolean, tail: {file: Tails, offset: number, size: number}}} Result
 */

const SearchIndex = (() => {
  const formatVersion = 1;
  // Bytes for a page of results. The search page and its assets take about 100 kB more.
  const pageBudget = 200_000;
  const resultCost = 13_000; // a deck, a title, and some of a tail
  const [fewestResults, mostResults] = [3, 10];
  // For a term in the text, one that is prominent, and one in the title.
  const prefixScores = [2, 4, 16];
  const wordScores = [3, 6, 24];

  const decoder = new TextDecoder();
  const encoder = new TextEncoder();

  /** Terms are compared as strings of bytes, the order in which they are stored. */
  const byteString = (/** @type {Uint8Array} */ bytes) => String.fromCharCode(...bytes);

  /** The index has been rebuilt since its manifest was read. */
  class Stale extends Error {}

  class Reader {
    at = 0;
    /** @param {Uint8Array} data */
    constructor(data) { this.data = data; }
    get more() { return this.at < this.data.length; }
    /** @param {number} count */
    bytes(count) {
      if (this.at + count > this.data.length) throw new Stale("a file of the index is cut short");
      return this.data.subarray(this.at, (this.at += count));
    }
    number() {
      for (let value = 0, scale = 1; ; scale *= 128) {
        const [byte] = this.bytes(1);
        value += (byte & 127) * scale;
        if (byte < 128) return value;
      }
    }
    text() { return decoder.decode(this.bytes(this.number())); }
    hex(count = 5) { return Array.from(this.bytes(count), (byte) => byte.toString(16).padStart(2, "0")).join(""); }
    /**
     * Reads Rice-coded positions.
     * @param {number} docs
     */
    list(docs, count = this.number()) {
      const k = Math.max(0, 31 - Math.clz32((docs - count) / count));
      let [byte, left, position] = [0, 0, -1];
      const bit = () => {
        if (left === 0) [byte, left] = [this.bytes(1)[0], 8];
        return (byte >> (8 - left--)) & 1;
      };
      return Array.from({ length: count }, () => {
        while (bit() === 0) position += 1 << k;
        for (let i = 0; i < k; i++) position += bit() << i;
        return ++position;
      });
    }
  }

  /**
   * Names the one of several files that holds what is known about a directory.
   * @param {string} name
   * @param {string} dir
   * @param {number} files
   */
  function bucket(name, dir, files) {
    const hash = encoder.encode(dir).reduce((fnv, byte) => Math.imul(fnv ^ byte, 16777619), 2166136261);
    return `${name}-${(hash >>> 0) % files}`;
  }

  /** One generation of the index. Each of its files is downloaded once. */
  class Index {
    static Stale = Stale;

    /** @type {Map<string, Promise<Uint8Array>>} */
    #files = new Map();
    #spent = 0;

    /**
     * @param {string} base the address of search/
     * @param {boolean} afresh whether to pass over what the browser has cached
     */
    static async open(base, afresh) {
      // Asking for a range here shows whether the server has them.
      const response = await fetch(`${base}index.json`, { cache: "no-store", headers: { Range: "bytes=0-" } });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      /** @type {Manifest} */
      const manifest = await response.json();
      if (manifest.version !== formatVersion) throw new Error("this page is older than the index; reload it");
      return new Index(base, manifest, response.status === 206, afresh);
    }

    /**
     * @param {string} base
     * @param {Manifest} manifest
     * @param {boolean} hasRanges
     * @param {boolean} afresh
     */
    constructor(base, manifest, hasRanges, afresh) {
      this.base = base;
      this.manifest = manifest;
      this.hasRanges = hasRanges;
      this.afresh = afresh;
    }

    /**
     * @param {string} name
     * @param {[number, number]} [range] its start and end
     */
    async #download(name, range) {
      const response = await fetch(`${this.base}${name}.bin`, range
        ? { cache: "no-store", headers: { Range: `bytes=${range[0]}-${range[1] - 1}` } }
        : { cache: this.afresh ? "reload" : "force-cache" });
      if (!response.ok) throw new Stale(`the server answered ${response.status} for ${name}.bin`);
      const data = new Uint8Array(await response.arrayBuffer());
      this.#spent += data.length;
      return range && response.status !== 206 ? data.subarray(...range) : data;
    }

    /** @param {string} name */
    async #read(name) {
      const file = this.#files.get(name) ?? this.#download(name);
      this.#files.set(name, file);
      return new Reader(await file);
    }

    /** @param {Segment} segment */
    async #table({ dir, table }) {
      const reader = await this.#read(dir + table);
      /** @type {Deck[]} */
      const decks = [];
      for (let groups = reader.number(), first = 0; groups > 0; groups--) {
        const tails = { name: "", size: 0 };
        for (let count = reader.number(); count > 0; count--) {
          const [cards, size] = [reader.number(), reader.number()];
          decks.push({ name: `${dir}cards-${reader.hex()}`, first, tails, offset: tails.size });
          first += cards;
          tails.size += size;
        }
        if (tails.size > 0) tails.name = `${dir}tails-${reader.hex()}`;
      }
      const shards = [];
      while (reader.more) shards.push({ key: byteString(reader.bytes(reader.number())), name: `${dir}words-${reader.hex()}` });
      return { decks, shards };
    }

    /**
     * Scores the segment's docs that have a term which starts with prefix.
     * @param {Segment} segment
     * @param {string} prefix
     */
    async #scores(segment, prefix) {
      const wanted = byteString(encoder.encode(prefix));
      const { shards } = await this.#table(segment);
      const reader = await this.#read(shards[shards.findLastIndex(({ key }) => key <= wanted)].name);
      const scores = new Uint8Array(segment.docs);
      for (let term = ""; reader.more; ) {
        const [lengths] = reader.bytes(1);
        term = term.slice(0, lengths >> 5) + byteString(reader.bytes(lengths & 31));
        const head = reader.number();
        const lists = [reader.list(segment.docs, head >> 3), ...[1, 2].map((flag) => (head & flag ? reader.list(segment.docs) : []))];
        if (!term.startsWith(wanted)) continue;
        const worth = term === wanted && !(head & 4) ? wordScores : prefixScores;
        lists.forEach((list, weight) => list.forEach((doc) => (scores[doc] = Math.max(scores[doc], worth[weight]))));
      }
      return scores;
    }

    /**
     * @param {Segment} segment
     * @param {string} dir
     */
    async #members(segment, dir) {
      if (dir === "" && segment.allInRoot) return Array.from({ length: segment.docs }, (_, position) => position);
      const tag = (await this.node(dir))?.tag;
      const reader = await this.#read(bucket(segment.dir + segment.scopes, dir, segment.scopeFiles));
      while (reader.more) {
        const [scope, members] = [reader.hex(), reader.list(segment.docs)];
        if (scope === tag) return members;
      }
      return [];
    }

    /**
     * Returns the title and tag of a folder or feed, or null if the site has no such one.
     * @param {string} dir
     */
    async node(dir) {
      const reader = await this.#read(bucket(this.manifest.titles, dir, this.manifest.titleFiles));
      while (reader.more) {
        const [named, tag, title] = [reader.text(), reader.hex(), reader.text()];
        if (named === dir) return { tag, title };
      }
      return null;
    }

    /**
     * Returns the entries shown in dir that have every term, the best first and
     * among equals the newest.
     * @param {string[]} terms
     * @param {string} dir
     * @returns {Promise<Hit[]>}
     */
    async find(terms, dir) {
      this.#spent = 0;
      // The longest is likely the rarest, and may spare a segment the others.
      const longestFirst = [...terms].sort((a, b) => b.length - a.length);
      const found = await Promise.all(this.manifest.segments.map(async (segment) => {
        let hits = (await this.#members(segment, dir)).map((position) => ({ segment, position, score: 0 }));
        for (const term of longestFirst) {
          if (hits.length === 0) break;
          const scores = await this.#scores(segment, term);
          hits = hits.filter(({ position }) => scores[position] > 0);
          for (const hit of hits) hit.score += scores[hit.position];
        }
        return hits;
      }));
      return found.flat().reverse().sort((a, b) => b.score - a.score);
    }

    /**
     * Returns a page of results for the first of the hits: as many as the budget
     * allows, with enough of their text to show the terms if that fits too.
     * @param {Hit[]} hits
     * @param {string[]} terms
     */
    async page(hits, terms) {
      /** @type {Result[]} */
      const results = [];
      while (results.length < Math.min(hits.length, mostResults)) {
        const affordable = Math.floor((pageBudget - this.#spent) / resultCost);
        const end = Math.min(mostResults, Math.max(fewestResults, results.length + affordable));
        if (end <= results.length) break;
        results.push(...await Promise.all(hits.slice(results.length, end).map((hit) => this.#result(hit))));
      }
      const shows = (/** @type {string} */ text) => new Set(SearchText.matches(text, terms).map(({ term }) => term)).size === terms.length;
      const wanting = results.filter(({ text, whole }) => !whole && !shows(text));
      const explained = wanting.filter(({ title, labels, text }) => shows(`${title} ${labels} ${text}`));
      await this.#lengthen(wanting.filter((result) => !explained.includes(result)));
      await this.#lengthen(explained);
      this.#spent = 0;
      return results;
    }

    /**
     * @param {Hit} hit
     * @returns {Promise<Result>}
     */
    async #result({ segment, position }) {
      const { decks } = await this.#table(segment);
      const deck = decks[decks.findLastIndex(({ first }) => first <= position)];
      const [reader, page] = await Promise.all([this.#read(deck.name), this.#pageOf(segment, position)]);
      for (let at = deck.first, offset = deck.offset; ; at++) {
        const [anchor, zigzag] = [reader.hex(8), reader.number()];
        const [dir, title, labels, text, size] = [reader.text(), reader.text(), reader.text(), reader.text(), reader.number()];
        if (at === position) {
          return {
            path: `${page ? `archive/${page}.html` : "index.html"}#e${anchor}`,
            published: new Date(1000 * (zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2)),
            dir, source: (await this.node(dir))?.title ?? dir, title, labels, text,
            whole: size === 0, tail: { file: deck.tails, offset, size },
          };
        }
        offset += size;
      }
    }

    /**
     * @param {Segment} segment
     * @param {number} position
     */
    async #pageOf(segment, position) {
      const reader = await this.#read(segment.dir + segment.pages);
      for (let count = reader.number(); count > 0; count--) {
        const page = reader.number();
        if (reader.list(segment.docs).includes(position)) return page;
      }
      return 0;
    }

    /**
     * Spends what is left of the budget on the rest of the results' texts.
     * @param {Result[]} results
     */
    async #lengthen(results) {
      let left = pageBudget - this.#spent;
      // With ranges, the short ones go first and leave more for the long.
      if (this.hasRanges) results.sort((a, b) => a.tail.size - b.tail.size);
      await Promise.all(results.map(async (result, i) => {
        const { file, offset, size } = result.tail;
        const ranged = this.hasRanges && !this.#files.has(file.name);
        const cost = ranged ? Math.min(size, Math.floor(left / (results.length - i))) : this.#files.has(file.name) ? 0 : file.size;
        if (ranged ? cost <= 0 : cost > Math.max(left, 0)) return;
        left -= cost;
        const tail = ranged
          ? await this.#download(file.name, [offset, offset + cost])
          : (await this.#read(file.name)).data.subarray(offset, offset + size);
        // As a stream, so that half a character at the end is held back.
        result.text += new TextDecoder().decode(tail, { stream: true });
        result.whole = tail.length === size;
      }));
    }
  }

  return Index;
})();
