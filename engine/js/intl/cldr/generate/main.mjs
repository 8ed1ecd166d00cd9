// Writes ../data by asking Chromium's Intl, and copies Go's time zone database.
//
//   node main.mjs [LOCALE...]
//
// Needs Node, Go and chromium-headless-shell (or $CHROMIUM).
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";
import { evaluate } from "./chromium.mjs";
import { locales } from "./locales.mjs";

const here = (path) => new URL(path, import.meta.url);
const probes = ["common", "root", "numbers", "dates", "words"].map((name) => readFileSync(here(`${name}.js`))).join("\n");
const ask = (name, ...args) => evaluate(`${probes}\n${name}(...${JSON.stringify(args)})`);

function write(name, sections) {
  const lines = Object.entries(sections).map(([section, value]) => `${section} ${JSON.stringify(value)}\n`);
  const params = { [constants.BROTLI_PARAM_LGWIN]: 18 }; // a reader allocates the window
  writeFileSync(here(`../data/${name}.br`), brotliCompressSync(lines.join(""), { params }));
}

function* namesInZip(zip) {
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50; ) {
    const end = at + 30 + zip.readUInt16LE(at + 26);
    yield zip.toString("latin1", at + 30, end);
    at = end + zip.readUInt16LE(at + 28) + zip.readUInt32LE(at + 18);
  }
}

const zoneinfo = readFileSync(`${execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim()}/lib/time/zoneinfo.zip`);
writeFileSync(here("../data/zoneinfo.zip"), zoneinfo);

const { codes, ...root } = ask("root", [...namesInZip(zoneinfo)]);
write("root", root);
for (const locale of process.argv.length > 2 ? process.argv.slice(2) : locales) {
  write(locale, ask("sections", locale, codes));
  console.log(locale);
}
