export const byId = (id) => document.getElementById(id);

// element("p.quiet", "text", child) builds a node. A string always becomes text, never markup, and a
// falsy child is left out.
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.flat().filter(Boolean));
  return node;
}

// words turns a value such as "usage_limit" into "usage limit".
export const words = (value) => value.replaceAll("_", " ");
