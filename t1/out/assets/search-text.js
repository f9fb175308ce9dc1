// Splits text into terms exactly as schwag did when it wrote the index, and
// finds a query's terms in a text again.
"use strict";

/**
 * A term and its place in the text. In a script without spaces there is a term
 * for each character, made of it and the next; `nth` counts along such a run.
 * @typedef {{term: string, start: number, end: number, nth?: number, second?: number}} Token
 * @typedef {{start: number, end: number, term: string}} Match
 */

const SearchText = (() => {
  const maxTermBytes = 31;
  const wordCharacter = /[\p{L}\p{N}\p{M}]/u;
  // Accents, vowel points, the voicing marks of kana, and invisible characters.
  const ignored = /[\xAD\u0300-\u036F\u0591-\u05BD\u05BF\u05C1\u05C2\u05C4\u05C5\u05C7\u0640\u064B-\u065F\u0670\u1AB0-\u1AFF\u1DC0-\u1DFF\u200C\u200D\u2060\u20D0-\u20FF\u3099\u309A\uFE00-\uFE0F\uFE20-\uFE2F\u{E0100}-\u{E01EF}]/u;
  const unspaced = /[\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF\u3005-\u3007\u3040-\u312F\u31F0-\u31FF\u3400-\u9FFF\uAC00-\uD7A3\uF900-\uFAFF\u{20000}-\u{3FFFF}]/u;
  const hangul = /[\uAC00-\uD7A3]/;
  /** @type {Record<string, string>} */
  const respellings = { ß: "ss", æ: "ae", œ: "oe", þ: "th", ð: "d", đ: "d", ħ: "h", ı: "i", ł: "l", ø: "o", ς: "σ" };
  /** @type {Map<string, string | null>} */
  const folded = new Map();
  const encoder = new TextEncoder();

  /**
   * Returns a character without case or accents, or null if it parts words.
   * @param {string} character
   */
  function fold(character) {
    if (ignored.test(character)) return "";
    if (!wordCharacter.test(character)) return null;
    if (hangul.test(character)) return character;
    return [...character.normalize("NFKD")]
      .filter((part) => wordCharacter.test(part) && !ignored.test(part))
      .map((part) => respellings[part.toLowerCase()] ?? part.toLowerCase())
      .join("");
  }

  /** @param {string} word */
  function clip(word) {
    if (word.length * 3 <= maxTermBytes) return word;
    return word.slice(0, encoder.encodeInto(word, new Uint8Array(maxTermBytes)).read);
  }

  /** @param {string} text */
  function tokens(text) {
    /** @type {Token[]} */
    const found = [];
    let open = /** @type {Token | null} */ (null);
    let end = 0;
    for (const character of text) {
      const start = end;
      end += character.length;
      if (!folded.has(character)) folded.set(character, fold(character));
      const parts = folded.get(character);
      if (parts == null) open = null;
      for (const part of parts ?? "") {
        /** @type {number | undefined} */
        const nth = open?.nth;
        if (unspaced.test(part)) {
          if (open && nth !== undefined) Object.assign(open, { term: open.term + part, second: start, end });
          found.push((open = { term: part, start, end, nth: (nth ?? -1) + 1 }));
        } else if (open && nth === undefined) {
          open.term += part;
        } else {
          found.push((open = { term: part, start, end }));
        }
      }
      if (open) open.end = end;
    }
    for (const token of found) token.term = clip(token.term);
    return found;
  }

  /**
   * Returns the terms to look up, each as a prefix. An unspaced run needs only
   * enough pairs to cover it.
   * @param {string} query
   */
  function terms(query) {
    // Some keyboards type Hangul as separate letters.
    const needed = tokens(query.normalize("NFC")).filter(({ nth, second }, i, all) =>
      !nth || (second !== undefined && (nth % 2 === 0 || all[i + 1].second === undefined)));
    return [...new Set(needed.map(({ term }) => term))];
  }

  /**
   * @param {string} text
   * @param {string[]} wanted
   * @returns {Match[]}
   */
  function matches(text, wanted) {
    return tokens(text).flatMap((token) => wanted
      .filter((term) => token.term.startsWith(term))
      .map((term) => ({ term, start: token.start, end: term === token.term ? token.end : token.second ?? token.end })));
  }

  /**
   * Returns about `length` characters of text, from where most of the terms are.
   * @param {string} text
   * @param {string[]} wanted
   * @param {number} length
   * @param {boolean} whole whether text is all there is
   */
  function excerpt(text, wanted, length, whole) {
    const found = matches(text, wanted);
    const lead = Math.floor(length / 5);
    let [from, most] = [0, 0];
    for (let i = 0; i < found.length && most < wanted.length; i++) {
      const near = new Set();
      for (let j = i; j < found.length && found[j].end <= found[i].start + length - 2 * lead; j++) near.add(found[j].term);
      if (near.size > most) [from, most] = [found[i].start, near.size];
    }
    let start = Math.max(0, Math.min(from - lead, text.length - length));
    let end = start + length;
    // Cut at spaces where there are any, and never inside a character.
    const space = text.indexOf(" ", start);
    if (start > 0 && space >= 0 && space < from) start = space + 1;
    const cut = end < text.length || !whole;
    if (cut && text.lastIndexOf(" ", end) > Math.min(end, text.length) - lead) end = text.lastIndexOf(" ", end);
    const shown = text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, "");
    return (start > 0 ? "… " : "") + shown + (cut ? " …" : "");
  }

  return { tokens, terms, matches, excerpt };
})();
