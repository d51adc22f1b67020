// Talk to the server for a board. What gets no answer is sent again, which a move's key makes safe.
import { setOffline } from "./refresh.js";

const PATIENCE = 20000; // Longer than the search for a hint.
const RETRY = 800;

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Give the server's answer. If it will not have the request at all, the answer is only a `refusal`. */
export async function call(path, query, body) {
  const request = body && { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  for (;;) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), PATIENCE);
    try {
      const response = await fetch(`${path}?${new URLSearchParams(query)}`, { ...request, signal: giveUp.signal });
      setOffline(false);
      return response.ok ? await response.json() : { refusal: refusalIn(await response.text()) };
    } catch {
      setOffline(true);
      await pause(RETRY);
    } finally {
      clearTimeout(timer);
    }
  }
}

function refusalIn(html) {
  const [cause, advice] = new DOMParser().parseFromString(html, "text/html").querySelectorAll(".trouble p");
  return { picture: "cross", words: cause?.textContent ?? "The table did not answer.", more: advice?.textContent };
}

/** Wrap some work so that it runs once at a time, and once more if it was asked for meanwhile. */
export function oneAtATime(work) {
  let isRunning, isWanted;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}
