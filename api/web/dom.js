// Builds and updates nodes. Nothing here can turn a string into markup.
export const byId = (id) => document.getElementById(id);

// element("p.quiet", { title }, "text", child) builds a node. A string always becomes text, a plain
// object sets properties, and a falsy child is left out.
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length > 0) node.className = classes.join(" ");
  for (const child of children.flat(Infinity).filter(Boolean)) {
    if (child.constructor === Object) Object.assign(node, child);
    else node.append(child);
  }
  return node;
}

// keyed tells a node from its siblings of the same class, for fill.
export function keyed(key, node) {
  node.dataset.key = key;
  return node;
}

// arrange makes these the parent's children. It moves only those that are out of place, since a node
// that moves loses its focus and its scroll position.
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
}

// fill gives a parent new content, and keeps each old node that has a counterpart in it. The reader's
// focus, selection and open sections therefore survive. Listeners are not carried over.
export function fill(parent, ...content) {
  adopt(parent, element("div", content));
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0]}`;

function adopt(parent, fresh) {
  const spare = new Map([...parent.childNodes].map((child) => [identity(child), []]));
  for (const child of parent.childNodes) spare.get(identity(child)).push(child);
  arrange(parent, [...fresh.childNodes].map((child) => patch(spare.get(identity(child))?.shift(), child)));
}

// patch makes an old node, if there is one, look like a fresh one. It returns the node to use.
export function patch(old, fresh) {
  if (!old) return fresh;
  if (old instanceof Text) {
    if (!fresh.data.startsWith(old.data)) old.data = fresh.data;
    else if (fresh.length > old.length) old.appendData(fresh.data.slice(old.length));
    return old;
  }
  for (const name of old.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  adopt(old, fresh);
  return old;
}

// say shows a message in a node, and hides the node when there is none.
export function say(node, message) {
  fill(node, message);
  node.hidden = !message;
}

// words turns a value such as "usage_limit" into "usage limit".
export const words = (value) => value.replaceAll("_", " ");

// count gives "1 line" or "2 lines".
export const count = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
