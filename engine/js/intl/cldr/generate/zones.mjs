// Reads the offsets of every time zone out of the IANA database that comes with Go.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

function* filesOfStoredZip(zip) {
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50; ) {
    const nameEnd = at + 30 + zip.readUInt16LE(at + 26);
    const start = nameEnd + zip.readUInt16LE(at + 28);
    const end = start + zip.readUInt32LE(at + 18);
    yield [zip.toString("latin1", at + 30, nameEnd), zip.subarray(start, end)];
    at = end;
  }
}

// A TZif file (RFC 8536) has a block with 32-bit times, one with 64-bit times, and a rule for later years.
function offsetsOf(file) {
  const block = (at, timeSize) => {
    const [ut, std, leaps, times, types, chars] = [0, 1, 2, 3, 4, 5].map((i) => file.readUInt32BE(at + 20 + 4 * i));
    const start = at + 44;
    return { start, times, types, end: start + times * (timeSize + 1) + types * 6 + chars + leaps * (timeSize + 4) + std + ut };
  };
  const { start, times, types, end } = block(block(0, 4).end, 8);
  const list = (length, item) => Array.from({ length }, (_, i) => item(i));
  const kindAt = (i) => start + times * 9 + i * 6;
  return {
    kinds: list(types, (i) => ({ offset: file.readInt32BE(kindAt(i)), summer: file[kindAt(i) + 4] === 1 })),
    changes: list(times, (i) => [Number(file.readBigInt64BE(start + i * 8)), file[start + times * 8 + i]]),
    rule: file.toString("latin1", end).trim(),
  };
}

export function zones() {
  const root = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
  return Object.fromEntries([...filesOfStoredZip(readFileSync(`${root}/lib/time/zoneinfo.zip`))].map(([id, file]) => [id, offsetsOf(file)]));
}
