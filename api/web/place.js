// The reader's place among the panes, while another view is open. Cards come and go meanwhile, so it is
// kept as the things that were in sight, and not only as a distance from the top.
import { byId } from "./dom.js";

let place;
let chosen = null; // the link that was pressed. Safari does not focus it.

const topOf = (node) => node.getBoundingClientRect().top;

export function keepPlace() {
  const cardsScrollAlone = getComputedStyle(byId("needed")).position === "sticky";
  const inSight = [...byId("fleet").querySelectorAll(cardsScrollAlone ? ".tile" : ".card, .tile")]
    .filter((node) => node.offsetHeight > 0 && node.getBoundingClientRect().bottom > 0 && topOf(node) < innerHeight)
    .sort((a, b) => b.contains(chosen) - a.contains(chosen));
  place = { top: scrollY, cardsTop: byId("needed").scrollTop, link: chosen, marks: inSight.map((node) => ({ node, top: topOf(node) })) };
}

export function returnToPlace() {
  if (!place) return;
  const mark = place.top > 0 && place.marks.find(({ node }) => node.isConnected);
  scrollTo(0, mark ? scrollY + topOf(mark.node) - mark.top : place.top);
  byId("needed").scrollTop = place.cardsTop;
  place.link?.focus({ preventScroll: true });
  [place, chosen] = [undefined, null];
}

export function startPlace() {
  history.scrollRestoration = "manual";
  byId("fleet").addEventListener("click", ({ target }) => (chosen = target.closest("a")));
}
