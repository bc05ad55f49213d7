// Serves web/dist on loopback, from a sub-path and compressed, as a real host would.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const BASE = "/games/hexfield/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

function answer(request, response) {
  const { pathname } = new URL(request.url, "http://localhost");
  // A browser asks for it by itself, at no fixed moment, when a test opens anything but the page.
  if (pathname === "/favicon.ico") return response.writeHead(204).end();
  const path = join(DIST, pathname.slice(BASE.length) || "index.html");
  if (!pathname.startsWith(BASE) || !existsSync(path)) return response.writeHead(404).end();
  const packed = existsSync(`${path}.br`);
  response.writeHead(200, { "Content-Type": TYPES[extname(path)], ...(packed && { "Content-Encoding": "br" }) });
  response.end(readFileSync(packed ? `${path}.br` : path));
}

/** Returns the editor's address. The server ends with the process. */
export async function serve() {
  const server = createServer(answer).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}${BASE}`;
}
