import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// Runs a script in Chromium, in en-US and UTC, and returns its value through JSON.
export function evaluate(script) {
  const folder = mkdtempSync(join(tmpdir(), "intl-"));
  try {
    const page = join(folder, "page.html");
    writeFileSync(page, `<meta charset=utf-8><body><script>
      let result;
      try { result = { value: (0, eval)(${JSON.stringify(script)}) } } catch (error) { result = { error: error.stack } }
      document.body.textContent = encodeURIComponent(JSON.stringify(result));
    </script>`);
    const html = execFileSync(process.env.CHROMIUM ?? "chromium-headless-shell", ["--no-sandbox", "--lang=en-US", "--dump-dom", page], {
      encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "ignore"], env: { ...process.env, TZ: "UTC" },
    });
    const { value, error } = JSON.parse(decodeURIComponent(html.match(/<body>([^<]*)/)[1]));
    if (error) throw new Error(error);
    return value;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
