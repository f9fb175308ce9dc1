// Runs the browser's search scripts under Node for the Go tests. It reads a job
// as JSON on standard input, and prints the answers.
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

for (const name of ["search-text.js", "search-index.js"]) {
  runInThisContext(readFileSync(new URL(`../../../templates/xslt/assets/${name}`, import.meta.url), "utf8"));
}
const [SearchText, SearchIndex] = runInThisContext("[SearchText, SearchIndex]");

let downloaded = 0;
const plainFetch = fetch;
globalThis.fetch = async (...request) => {
  const response = await plainFetch(...request);
  const body = await response.arrayBuffer();
  downloaded += body.byteLength;
  return new Response(body, response);
};

async function answer(base, { Words, In }) {
  downloaded = 0;
  try {
    const index = await SearchIndex.open(base, false);
    const terms = SearchText.terms(Words);
    const hits = await index.find(terms, In);
    const results = (await index.page(hits, terms)).map(({ dir, path, source, title, published, text, whole }) => {
      const snippet = SearchText.excerpt(text, terms, 220, whole);
      const marked = SearchText.matches(snippet, terms).map(({ start, end }) => snippet.slice(start, end));
      return { Link: dir + path, Source: source, Title: title, Published: published, Snippet: snippet, Marked: marked };
    });
    return { Terms: terms, Count: hits.length, Results: results, Bytes: downloaded };
  } catch (error) {
    if (error instanceof SearchIndex.Stale) return { Stale: true };
    throw error;
  }
}

const job = JSON.parse(readFileSync(0, "utf8"));
const answers = [];
for (const query of job.Queries ?? []) answers.push(await answer(job.Base, query));
const terms = (job.Texts ?? []).map((text) => SearchText.tokens(text).map(({ term }) => term));
console.log(JSON.stringify({ Answers: answers, Terms: terms }));
