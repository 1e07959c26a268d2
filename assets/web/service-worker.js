// Keeps one whole version of the site for use offline. build.rs fills in the blanks.
//
// The page comes from the network whenever that answers, so a visit always gets the newest
// version. It names its code by version, so versions cannot mix. A running game needs no more
// files, so a new worker can take over at once, and nothing is ever reloaded.
"use strict";

const VERSION = "{{version}}";
const FILES = "{{files}}".split(" ");
// How long a poor connection may hold up a game that needs none.
const PATIENCE_MS = 3000;

const home = registration.scope;
// Other sites may share this origin, and with it the caches.
const cachePrefix = `cubecade ${home} `;
const cacheName = cachePrefix + VERSION;
const kept = (url) => caches.match(url, { cacheName, ignoreVary: true });
const isThisVersion = async (page) => page.ok && (await page.clone().text()).includes(VERSION);

// Without the mark of a redirect, for which a browser would refuse it as a page.
async function keepPage(page) {
  const cache = await caches.open(cacheName);
  await cache.put(home, new Response(await page.blob()));
}

async function install() {
  const page = await fetch("index.html", { cache: "no-cache" });
  if (!(await isThisVersion(page))) throw new Error("the site is half way through an update");
  // The page has just fetched the versioned files, so the browser's own cache has them.
  const request = (name) =>
    new Request(name, { cache: name.startsWith(VERSION) ? "force-cache" : "no-cache" });
  await (await caches.open(cacheName)).addAll(FILES.map(request));
  await keepPage(page);
  await skipWaiting();
}

async function activate() {
  const isOld = (name) => name.startsWith(cachePrefix) && name !== cacheName;
  await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  await clients.claim();
}

async function openPage(event, query) {
  // Playing online needs the network anyway, and the version that the other player has.
  const isOnline = query.has("join") || query.has("host");
  const fresh = fetch(event.request.url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise((resolve) => isOnline || setTimeout(resolve, PATIENCE_MS));
  const page = await Promise.race([fresh, late]).catch(() => undefined);
  if (!page || page.status >= 400) return (await kept(home)) ?? fresh;
  // The page names its room server, which can change within a version.
  if (await isThisVersion(page)) event.waitUntil(keepPage(page.clone()));
  return page;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, searchParams } = new URL(request.url);
  const isAt = (name) => origin + pathname === home + name;
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && ["", "index.html"].some(isAt)) {
    event.respondWith(openPage(event, searchParams));
  } else if (FILES.some(isAt)) {
    event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
  }
});
