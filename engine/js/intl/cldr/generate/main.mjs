// Writes ../data by asking Chromium's Intl, and by reading Go's time zone database.
//
//   node main.mjs [LOCALE...]
//
// Needs Node, Go and chromium-headless-shell (or $CHROMIUM).
import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";
import { evaluate } from "./chromium.mjs";
import { locales } from "./locales.mjs";
import { zones } from "./zones.mjs";

const here = (path) => new URL(path, import.meta.url);
const probes = ["common", "root", "numbers", "dates", "words"].map((name) => readFileSync(here(`${name}.js`))).join("\n");
const ask = (name, ...args) => evaluate(`${probes}\n${name}(...${JSON.stringify(args)})`);

function write(name, sections) {
  const lines = Object.entries(sections).map(([section, value]) => `${section} ${JSON.stringify(value)}\n`);
  const params = { [constants.BROTLI_PARAM_LGWIN]: 18 }; // a reader allocates the window
  writeFileSync(here(`../data/${name}.br`), brotliCompressSync(lines.join(""), { params }));
}

const offsets = zones();
write("zones", offsets);

const { codes, ...root } = ask("root", Object.keys(offsets));
write("root", root);
for (const locale of process.argv.length > 2 ? process.argv.slice(2) : locales) {
  write(locale, ask("sections", locale, codes));
  console.log(locale);
}
