// Hear of changes, fetch the page again, and say when it has lost touch.
import { morph } from "./morph.js";
import { holdingStill, whenUntouched } from "./steady.js";
import { reload } from "./typed.js";

const SILENCE = 25000; // The server speaks every ten seconds, and a sleeping phone drops a stream with no error.
const RETRY = 1500;
const PATIENCE = 15000;

const isAdmitted = () => document.querySelector("#notices").hasAttribute("data-admitted");
const versionOf = (page) => page.querySelector("meta[name=version]");
const isSlow = () => !document.body.dataset.page || document.querySelector("[data-slow]");
// Puzzle moves come many to a second, and a page that is open among them says how long it can rest.
const leastRest = () => Number(document.querySelector("[data-slow]")?.dataset.slow ?? 0);
// A page that is drawn by scripts of its own would lose their work.
export const isScripted = () => document.querySelector("script[src]:not([type=module]):not([data-check])");
// These can wait a few seconds for what does not concern their players. A game in play cannot.
const isPatient = () => ["player", "act", "say", "market", "desk", "table", "seat", undefined].includes(document.body.dataset.page);

let stream, timer, isFetching, isStale, endRest;
const rest = (ms) => new Promise((resume) => setTimeout((endRest = resume), ms));

export function keepLive() {
  if (document.body.dataset.page === "enter") return;
  document.addEventListener("visibilitychange", listen);
  addEventListener("pageshow", listen);
  addEventListener("online", listen);
  addEventListener("pagehide", hangUp);
  listen();
}

function hangUp() {
  stream?.close();
  clearTimeout(timer);
}

// Browsers allow six connections to a server, so a tab that is hidden keeps none, and the server may say to poll.
function listen() {
  hangUp();
  if (document.hidden) return;
  if (!isAdmitted()) {
    timer = setTimeout(() => refresh().then(listen), RETRY);
    return;
  }
  stream = new EventSource(`/api/changes?page=${encodeURIComponent(versionOf(document).content)}${isPatient() ? "&patient" : ""}`);
  timer = setTimeout(lost, SILENCE);
  stream.onerror = lost;
  stream.onmessage = ({ data }) => {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE);
    const { seal, version, poll } = JSON.parse(data);
    if (poll) {
      hangUp();
      timer = setTimeout(listen, RETRY);
    }
    if ([seal, version].includes(versionOf(document).content)) setOffline(false);
    else if (!document.querySelector("#act[aria-busy]")) refresh(); // An act under way is about to lead elsewhere.
  };
}

function lost() {
  hangUp();
  setOffline(true);
  // Fetching the page also shows whether this device has been removed.
  timer = setTimeout(() => refresh().then(listen), RETRY);
}

export function setOffline(isOffline) {
  document.querySelector("#offline").hidden = !isOffline || document.querySelector("#closed") !== null;
}

/** Bring the page up to date. However often this is called, one fetch is under way at most. */
export async function refresh(isUrgent = false) {
  isStale = true;
  if (isUrgent) endRest?.();
  if (isFetching) return;
  isFetching = true;
  while (isStale) {
    isStale = false;
    const started = performance.now();
    try {
      await fetchPage();
      setOffline(false);
    } catch {
      setOffline(true);
    }
    if (isSlow()) await rest(Math.max(Math.min(3 * (performance.now() - started), PATIENCE), leastRest()));
  }
  isFetching = false;
}

async function fetchPage() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE);
  const response = await fetch(location.href, { signal: giveUp.signal, headers: { "Brickledger-Refresh": "yes" } });
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const script = (it) => it.querySelector("script[type=module]").getAttribute("src");
  const kind = (it) => [it.body.dataset.page, script(it), it.querySelector("[data-admitted]") !== null].join();
  if (kind(page) !== kind(document)) {
    // A form that is under way may be the cause, and it knows better where to go next.
    if (!document.querySelector("form[aria-busy]")) reload();
    return;
  }
  await whenUntouched();
  if (!isScripted()) holdingStill(() => morph(document.body, page.body));
  else if (versionOf(page).content !== versionOf(document).content) document.dispatchEvent(new Event("changed"));
  document.title = page.title;
  versionOf(document).content = versionOf(page).content;
  document.dispatchEvent(new Event("morphed"));
}
