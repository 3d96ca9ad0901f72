// Ages, by the server's clock: a phone's may differ from it.
import { element, fill } from "./dom.js";

let skew = 0;

// setClock takes a reply's Date header. That has whole seconds, so a small difference means nothing.
export function setClock(date) {
  const difference = Date.parse(date) - Date.now();
  skew = Math.abs(difference) > 5000 ? difference : 0;
}

export const serverNow = () => Date.now() + skew;

// pause ends early if the signal is aborted.
export function pause(ms, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    if (signal) signal.onabort = resolve;
  });
}

function elapsed(since) {
  const seconds = Math.max(0, Math.floor((serverNow() - Date.parse(since)) / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)}d`;
  if (hours > 0) return `${hours}h ${minutes % 60}m`;
  return minutes > 0 ? `${minutes}m` : `${seconds}s`;
}

// age draws the time since a moment, and keeps counting.
export const age = (since) => since && element("time.age", { dateTime: since, title: `Since ${new Date(since).toLocaleString()}` }, elapsed(since));

setInterval(() => {
  for (const time of document.querySelectorAll("time.age")) {
    const text = elapsed(time.dateTime);
    if (time.textContent !== text) fill(time, text);
  }
}, 1000);
