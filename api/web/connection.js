// Follows the server, and says when it cannot.
//
// A browser opens only six connections to a server, for all its tabs together. So only the tab that was
// looked at last holds the event stream, and the others ask for the list of sessions now and then.
import { changed } from "./changes.js";
import { call, events, isLocked, Refusal } from "./client.js";
import { pause, setClock } from "./clock.js";
import { close, finishTurn, loseTouch, startOver, update } from "./fleet.js";
import { noteVisit } from "./seen.js";

// A quiet stream looks like a hung one, so /healthz is asked too. Together, these notice a hang in 5 s.
const askEvery = 2000;
const probePatience = 3000;
const steadyAfter = 5000; // ms: a connection that has lasted this long gets a second try with no alarm

const handOver = Symbol("this tab has taken the stream, or given it up");
const hang = Symbol("the server is not answering");

let isFollowing = false;
let trouble = "";
let attempt = new AbortController();
let claimedAt; // when this tab took the stream, while it has it

export const server = {
  health: { sources: [], agents: [] }, // the last answer of /healthz
  get live() {
    return isFollowing && !isLocked();
  },
  // trouble says in plain words why it is not live, unless the form for the token does.
  get trouble() {
    return isLocked() ? "" : trouble;
  },
};

function begin() {
  [isFollowing, trouble] = [true, ""];
  startOver();
}

async function followStream() {
  for await (const [name, data] of events(attempt)) {
    if (name === "open" || name === "lagged") begin();
    else if (name === "state") update(data);
    else if (name === "turn_finished") finishTurn(data.session, data.turn);
    else if (name === "session_closed") close(data.session);
    changed();
  }
}

async function followList() {
  for (const { signal } = attempt; ; await pause(askEvery, signal)) {
    const { sessions } = await (await call("sessions", { signal })).json();
    begin();
    sessions.forEach(update);
    changed();
  }
}

async function stayConnected() {
  for (;;) {
    attempt = new AbortController();
    const began = Date.now();
    const error = await (claimedAt ? followStream() : followList()).catch((error) => error);
    const { aborted, reason } = attempt.signal;
    loseTouch();
    if (reason === handOver || (isFollowing && reason !== hang && Date.now() - began > steadyAfter)) continue;
    isFollowing = false;
    if (error instanceof Refusal && error.status !== 503) trouble = `The server refused this page: ${error.message}.`;
    else trouble = aborted ? "The server is not answering." : "The server cannot be reached.";
    changed();
    await pause(1000);
  }
}

async function probe() {
  const began = Date.now();
  try {
    const reply = await fetch("healthz", { cache: "no-store", signal: AbortSignal.timeout(probePatience) });
    if (reply.ok) server.health = await reply.json();
    setClock(reply.headers.get("Date"));
  } catch (error) {
    const hasSlept = Date.now() - began > 2 * probePatience; // then it is the phone that was away
    if (error.name === "TimeoutError" && !hasSlept) attempt.abort(hang);
  }
  changed();
  setTimeout(probe, askEvery);
}

function shareStream() {
  const otherTabs = new BroadcastChannel("stream");
  const claim = () => {
    if (document.hidden || claimedAt) return;
    claimedAt = performance.timeOrigin + performance.now();
    otherTabs.postMessage(claimedAt);
    attempt.abort(handOver);
  };
  otherTabs.onmessage = ({ data: theirs }) => {
    if (!claimedAt) return;
    if (theirs < claimedAt) return otherTabs.postMessage(claimedAt);
    claimedAt = undefined;
    attempt.abort(handOver);
  };
  for (const sign of ["focus", "visibilitychange", "pointerdown"]) addEventListener(sign, claim);
  claim();
}

export async function connect() {
  shareStream();
  await probe();
  noteVisit();
  stayConnected();
}
