// Writes a Brotli copy beside each file of a build, and checks what they weigh together.

import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";

const LIMIT = 4_000_000;
const params = { [constants.BROTLI_PARAM_QUALITY]: 11, [constants.BROTLI_PARAM_LGWIN]: 24 };
const folder = process.argv[2];

let [plain, packed] = [0, 0];
for (const name of readdirSync(folder, { recursive: true })) {
  const path = join(folder, name);
  if (name.endsWith(".br") || !statSync(path).isFile()) continue;
  const bytes = readFileSync(path);
  const compressed = brotliCompressSync(bytes, { params });
  writeFileSync(`${path}.br`, compressed);
  plain += bytes.length;
  packed += compressed.length;
}

const figure = (bytes) => bytes.toLocaleString("en-GB");
console.log(`Download: ${figure(packed)} bytes after Brotli (${figure(plain)} before); the limit is ${figure(LIMIT)}`);
if (packed > LIMIT) {
  console.error("error: the download is past its limit");
  process.exitCode = 1;
}
